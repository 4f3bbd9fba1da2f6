"""Mined Semantic Analysis: indexes, rule tables and concept spaces."""
