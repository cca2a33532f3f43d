"""One SQLite file per server. Knows the games' types, and nothing of chat."""

from storage import release_1

release_1.install()
