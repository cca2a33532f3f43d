"""One SQLite file per server. Knows the games' types, and nothing of chat."""
