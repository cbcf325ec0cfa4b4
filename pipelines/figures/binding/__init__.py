"""Binding a phrase to a printed figure: recall, veto, rank, and decide whether to answer, offer or decline."""
