"""Questions for the wallet: which card to pay with, and what a card is worth in a year."""
