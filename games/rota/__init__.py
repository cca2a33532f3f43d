"""The rota for a chore: whose turn it is, and when it is drawn. All of it is our own."""
