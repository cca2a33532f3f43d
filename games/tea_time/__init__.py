"""IT'S TEA TIME, by P. Kellach Waddle."""
