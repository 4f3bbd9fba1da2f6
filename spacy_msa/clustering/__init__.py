"""Posts grouped into named stories."""
