"""Help, the rules and privacy."""
