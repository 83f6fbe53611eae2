"""Moved to `memdrill.report.conclusions`."""

from memdrill.report.conclusions import conclusions

__all__ = ["conclusions"]
