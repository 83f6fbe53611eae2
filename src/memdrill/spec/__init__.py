"""Plans, protocols and drivers: their models, their loading and their checks."""
