"""What may be shared: masking the owner's words, and clearing them."""
