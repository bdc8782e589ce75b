"""Orders about mandates and reminders: what was asked, of which item, and whether to ask first."""
