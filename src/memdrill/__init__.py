"""Find out what a chat product really remembers."""
