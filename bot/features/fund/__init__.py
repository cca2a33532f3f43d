"""Biscuit duties, and the fund's book."""
