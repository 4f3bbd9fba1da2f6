"""Mined Semantic Analysis: indexes, rule tables and concept spaces.

Each WordNet 3.0 synset is an article, titled like "bank (slope)". Its text is its words, gloss and
examples, with those of up to 12 related synsets, its "See also" list. A word counts most in its
commonest sense, and names such as "ice cream" are also indexed whole.

Grounded concepts do not search these articles. The install also builds a sense inventory, with an
entry for each spelling of a word or phrase, such as "credit cards".

`wikinames` joins Simple English Wikipedia, a sample of English Wikipedia, lists of much-read
articles and GeoNames' towns. Each term keeps its 250 best articles, and each thing its four best
rules, which are mined from "See also" lists and the names that open an article.
"""
