"""Working out a driver's locators from a live page. `doctor` and `record` share this."""
