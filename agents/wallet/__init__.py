"""Several cards: which to pay with, what each is worth in a year, and what is left of its perks."""
