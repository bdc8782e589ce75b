"""What a message says, read by rule: payees, UPI IDs, periods, categories and short answers."""
