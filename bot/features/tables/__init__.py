"""The one lobby, timer and house-player mechanism, and how each table game is shown."""
