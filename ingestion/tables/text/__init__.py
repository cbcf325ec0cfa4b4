"""What the text of one cell or caption says: a number, a scale, a period or a unit."""
