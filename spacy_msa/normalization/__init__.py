"""Raw text to typed pieces, the normalised text and the changes between them."""
