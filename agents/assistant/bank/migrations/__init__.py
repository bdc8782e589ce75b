"""The bank's branch of the schema's history."""
