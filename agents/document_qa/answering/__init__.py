"""From a question to the line of a document that answers it, or to none."""
