"""Putting questions to a person or a script, and noting what they do in the page."""
