"""Sentinel: transaction, regulatory and alert agents, their rules and their store."""
