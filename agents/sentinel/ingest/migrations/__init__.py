"""Ingest's branch of the schema's history."""
