"""What is known about each language, and which one a post is in.

A post is English unless its first 18 words clearly fit another language better, going by their
script and wordfreq's counts. Links, mentions and tags are passed over, so a retweet or cut-off copy
nearly always gets its original's language. detection.tsv lists the choices. Hindi or Urdu in Latin
letters is `hi`, and a language that is not listed is `und` or its nearest relative.

Each of a language's 22,000 commonest words and stems is a weighted sum of up to five rows of the
English table of vectors, and most have one English word too, which reasons show. An unknown form
counts as its stem or its parts. Names, numbers and tags carry across as they are. A language takes
no memory until it is met.
"""
