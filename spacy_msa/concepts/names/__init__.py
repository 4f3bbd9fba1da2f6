"""People, organisations, places and other named things, and how posts mention them.

1. Every run of words that spells an alias, or that looks like a name, is a candidate. Case, accents
   and spaces do not count.
2. A network with one hidden layer gives each candidate the chance of each kind, or of being no
   name. It sees the neighbouring words, the capitals, and how Wikipedia and posts write those
   words.
3. A linear model chooses among the things that the alias may mean, or none. It weighs their fame,
   how near their keywords are to the post, the post's other names and the region.
"""
