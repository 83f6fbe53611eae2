"""Writing a driver from what a person does in the page."""
