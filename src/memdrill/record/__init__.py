"""The run folder: what was frozen beforehand, and what happened."""
