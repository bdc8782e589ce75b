"""Who may see what: access keys, browser sign-ins and the public rate."""
