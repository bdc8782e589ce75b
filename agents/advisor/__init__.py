"""The product advisor: a conversation manager and its five child graphs."""
