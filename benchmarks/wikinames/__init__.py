"""Make resources/names: `python -m benchmarks.wikinames DATA`, and then `.fit DATA`.

`python -m benchmarks.wikinames DIR` makes `resources/names/space.zip`, which an install unpacks.
After that, `python -m benchmarks.wikinames.fit DIR` fits the model that finds and links names. Docs
hold a space's columns, so a release with another archive must keep the old one's readable.
"""
