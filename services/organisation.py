"""Whose data something is. Access keys and monitoring both need this, and not each other."""

DEFAULT_ORG = "default"
"""Owns whatever was stored while keys were off."""
