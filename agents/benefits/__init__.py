"""The benefits finder: seven agents over a catalogue of card benefits."""
