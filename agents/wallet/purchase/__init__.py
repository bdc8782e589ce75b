"""Which card to pay with."""
