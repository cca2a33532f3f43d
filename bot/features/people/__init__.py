"""A person's own settings, and people and servers that come and go."""
