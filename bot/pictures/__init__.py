"""A description in, a PNG out."""
