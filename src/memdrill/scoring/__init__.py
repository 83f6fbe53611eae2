"""Turning a run record into verdicts. Scoring touches no product."""
