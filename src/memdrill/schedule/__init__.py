"""What one call from cron, systemd or CI should do. The time itself belongs to them."""
