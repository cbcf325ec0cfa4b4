"""Checking the figures in a draft against the library.

A draft is read as `claims` by the reader of filings' sentences, and `subjects` tells each one's line. `verdicts` then
asks for each figure and compares by `matching`, `moves` checks rises and falls, `slips` explains a wrong figure, and
`report` writes the reply.
"""
