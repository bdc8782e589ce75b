"""Reads the facts of a card from a document, by rule. One module a kind of fact."""
