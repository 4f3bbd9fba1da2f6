"""Duplicate detection for files and streams."""
