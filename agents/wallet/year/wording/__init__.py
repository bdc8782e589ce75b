"""A year's figures in words."""
