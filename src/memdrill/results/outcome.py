"""Moved to `memdrill.report.outcome`."""

from memdrill.report.outcome import BAD_INPUT, DONE, INCOMPLETE, judge_runs

__all__ = ["BAD_INPUT", "DONE", "INCOMPLETE", "judge_runs"]
