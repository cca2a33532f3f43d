"""Any other chore, shared out by a rota and the cards."""
