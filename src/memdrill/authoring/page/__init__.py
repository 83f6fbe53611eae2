"""Working out locators from a live page. Most of the work is in the JavaScript files."""
