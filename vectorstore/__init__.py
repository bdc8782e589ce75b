"""Embedding and similarity search. Knows nothing about cards."""
