"""What each card is worth in a year, alone and beside the others."""
