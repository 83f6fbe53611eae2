"""Trying each part of a driver on the live page."""
