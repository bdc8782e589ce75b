"""Decides what a chat message asks for."""
