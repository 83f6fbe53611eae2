"""A product driven through its web pages, as its driver file describes them."""
