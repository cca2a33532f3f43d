"""The neutral shapes that adapters translate to and from."""
