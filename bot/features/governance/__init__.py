"""Players, rules, forfeits, clubs and settings."""
