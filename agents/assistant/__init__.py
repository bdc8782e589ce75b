"""The banking assistant: a supervisor and its specialists over a sandbox bank."""
