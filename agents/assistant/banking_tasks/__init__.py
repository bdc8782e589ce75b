"""What the banking and UPI specialists do besides paying."""
