"""Amounts of money in English, Hindi and Tamil text, read by rule."""

from services.amounts.reader import Amount, Unclear, find_amounts, read_amount, read_typed_amount

__all__ = ["Amount", "Unclear", "find_amounts", "read_amount", "read_typed_amount"]
