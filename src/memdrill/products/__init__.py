"""One small interface to a product, and the ways of reaching one."""
