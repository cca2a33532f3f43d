"""Any other chore, drawn for by the same game."""
