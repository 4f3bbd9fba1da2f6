"""Arrays and compiled loops that know nothing of posts."""
