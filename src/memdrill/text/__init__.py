"""Reading and showing text: its words, the values in it, and Markdown."""
