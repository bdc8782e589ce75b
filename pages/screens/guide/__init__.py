"""The parts of the page that answers from an uploaded guide."""
