"""Workbooks and CSV tables: cells that have addresses."""
