"""The parts of the analysts' pages, which are in English only."""
