"""The office Tea Game."""
