"""The assistant's page: the conversation, its controls, and one card a kind of reply."""
