"""One module for each platform or collector. Every module here is found and used.

A module has `SHAPES` for JSON, `TABLES` for tables, or both: sets of keys, of which a record must
have one whole. A table's names may be spelt loosely, so look them up with `cell`. The module's
`read(record)` returns a `Found` for a post, a list of the records inside a wrapper (empty for a
record that holds no post, `NO_POST` if it has a text all the same), or None if the record is not
the platform's after all.
"""
