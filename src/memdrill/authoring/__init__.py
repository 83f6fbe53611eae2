"""Making and checking a driver: `record` and `doctor`. A run never imports this package."""
