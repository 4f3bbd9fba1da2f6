"""The one reading of posts, from their texts to a Batch of terms. Every job starts from it.

`reading/steps.py` takes some hundreds of posts at a time through these kernels. After what each
does comes what it leaves to Python, once for each distinct case.

- `cutting`: Finds words, numbers, tags, mentions, links, emoji and marks. A rare token, such as
  `U.S.` or `cafÃ©`: `normalization/repair.py` and `scanner.py`.
- `detection`: Chooses each post's language.
- `tags`: Splits hashtags into words.
- `lookup`: Gives each token its row in the Lexicon. A token that a rule may rewrite:
  `normalization/piece_maker.py` lists its options.
- `context`: Chooses among those options by the token's neighbours.
- `expansion`: Gives the terms: two for "don't". Joining "2.5 million", "-3" and "£3m":
  `numbers.py`.

Property tests hold that the kernels cut and analyse as the plain rules do.

The Lexicon has a row for each word, link, mention and tag that the process has met. An install
builds the facts of the common words of each language that has a table, which stay memory-mapped:
kind, frequency, stem, meaning, and whether any rule applies. A job keeps its own facts about words
in a `Column`, and in no other way.

Rows, columns and the rules' results share one budget of 64 MB, for all languages and settings. When
it is spent, after some 150,000 tweets, reading starts a new Lexicon, and the old one lasts as long
as a Batch that uses it. So a row must never be stored or held in a window. Hold text, or a key: the
63-bit hash from `arrays/keys.py`, which is the same in every process.

A stored format that holds stems names `ANALYSIS_VERSION`. Raise it when any word's stem or terms
change, and migrate those formats.
"""
