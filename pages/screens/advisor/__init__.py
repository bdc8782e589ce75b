"""The parts of the product advisor's page."""
