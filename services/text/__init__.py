"""Reading text: its bytes, its words, and the names and phrases in it."""
