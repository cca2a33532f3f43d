"""Votes, players, rules, forfeits and settings."""
