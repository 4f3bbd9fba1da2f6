"""Sources of the articles that a concept space is built from.

The build keeps articles' prose, with the words of inline templates such as numbers, dates and ship
names. It drops disambiguation pages, tables, formulas and references, and follows redirects. Of two
articles with one title, the first stays. Only the first 40 "See also" targets make rules, since n
targets make n² of them. Stemming and section names are English: another language builds, but gets
no rules.
"""
