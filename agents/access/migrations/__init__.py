"""Alembic revisions for the access tables."""
