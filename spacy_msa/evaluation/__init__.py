"""Measures, clusterings and the normaliser scored against labelled data."""
