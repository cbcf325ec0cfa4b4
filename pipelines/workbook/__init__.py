"""Spreadsheets: a company's model, and any reply's table."""
