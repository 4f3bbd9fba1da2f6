"""Duplicate detection for files and streams.

About nine posts in ten repeat nothing, so the cheapest work comes first.

- Sketch (`sketch.py`): A kernel hashes the meanings of the post's terms, and marks those that
  cannot be decoration. It needs no other post, so Dask can share it out.
- Index (`index.py`): Five keys (the wording, the meanings in any order, two openings, the ending)
  each lead to the latest 16 posts, however many fill a template. A kernel rejects those that state
  another word, and at most three go on.
- Plain copies (`plain_copies.py`): The same wording, by a 63-bit hash, and a post that is the
  other's opening to the letter need no judge.
- Judge (`judge.py`): The rules, on the terms of both posts, which are read without the
  speller.

For paraphrases, each word and each pair of neighbours also leads to the latest posts that have it
(`claim_index.py`). Meanings are transitive so that they can be hashed. They are compiled at build
time, so install again after changing the synonyms.
"""
