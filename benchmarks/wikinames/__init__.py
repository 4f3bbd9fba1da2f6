"""Make resources/names: `python -m benchmarks.wikinames DATA`, and then `.fit DATA`."""
