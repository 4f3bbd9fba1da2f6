"""People, organisations, places and other named things, and how posts mention them."""
