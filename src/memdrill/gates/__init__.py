"""Turning scores and comparisons into an exit status, JUnit XML and a summary for CI."""
