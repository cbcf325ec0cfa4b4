"""From a grid's cells to lines, panels and columns, by where they stand."""
