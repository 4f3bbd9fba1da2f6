"""Finding posts by their words and their meaning.

The evidence for a post is its vector's cosine with the query's, plus its BM25 score for the query's
content words. BM25 is scaled to the share of the query that the post has, and weighs more the
longer the query is. The score is 1 − exp(−evidence). In a language that the encoder does not cover,
words alone count.

A first pass estimates each cosine from the vectors' signs. The 100 best posts beyond those asked
for are then scored exactly.
"""
