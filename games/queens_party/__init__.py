"""Queen's Tea Party."""
