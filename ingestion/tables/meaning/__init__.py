"""What the headers and labels around a figure make of it."""
