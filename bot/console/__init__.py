"""The console: a channel in the terminal, on the same core and storage."""
