"""Showing scores: in the terminal, as a table, and as a page."""
