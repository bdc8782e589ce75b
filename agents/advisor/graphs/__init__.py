"""Graph 0, the conversation manager, and the five graphs that it alone invokes."""
