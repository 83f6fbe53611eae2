"""Searching a provider's data export, or a product's data folder, for a run's values."""
