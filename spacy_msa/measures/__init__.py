"""Similarity measures behind one interface."""
