"""A card that a person made from their bank's own document."""
