"""Questions about a document that a visitor uploads."""
