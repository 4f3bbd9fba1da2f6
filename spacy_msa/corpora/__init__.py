"""Sources of the articles that a concept space is built from."""
