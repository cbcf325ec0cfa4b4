"""Reading text: tokens, periods and quantities, for questions and documents alike."""
