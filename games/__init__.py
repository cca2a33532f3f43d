"""The rules of the three games. No I/O, clock, async or chat."""
