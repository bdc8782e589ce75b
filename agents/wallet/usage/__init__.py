"""What is left of the counted perks, and when each starts again."""
