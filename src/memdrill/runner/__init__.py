"""Carrying out a protocol. The runner gathers evidence and judges nothing."""
