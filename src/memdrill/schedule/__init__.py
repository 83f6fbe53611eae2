"""Deciding what one call from cron, systemd or CI does."""
