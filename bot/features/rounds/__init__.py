"""Rounds of the Tea Game, from raising one to signing the whiteboard."""
