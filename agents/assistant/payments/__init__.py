"""The payment task that the banking and UPI specialists share, and its repair."""
