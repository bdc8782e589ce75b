"""The banking guides in data/banking, and the means to search them."""
