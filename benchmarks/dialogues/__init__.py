"""Conversations generated from templates, and played against the sandbox bank."""
