"""Reading a customer's profile and request by rule, in English, Hindi and Tamil."""
