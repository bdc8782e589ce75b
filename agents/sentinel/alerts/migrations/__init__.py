"""The alerts' branch of the schema's history."""
