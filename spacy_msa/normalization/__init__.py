"""Raw text to typed pieces, the normalised text and the changes between them.

Slang. A row of slang.tsv or contractions.tsv can ask for certain neighbours: "ur so kind" is "you
are so kind", and "ur dog" is "your dog". A word that may be a name or an acronym is expanded only
if its capitals fit the post, so "Lil Wayne" and "in BC" stay. So do "U-turn", "<3 years" and "RT is
banned".

Spelling. A stretched word becomes the commonest word with one or two letters for each run. A
misspelling is corrected only if it is one typical slip away from a word that is far commoner than
both itself and any rival. A typo in a short or capitalised word also needs a neighbour that the
correction often stands beside. Coinages such as "firies" stay.

Hashtags. A common word stays whole, and capitals that mark known words are followed. Otherwise a
model of word frequency, bigrams and letter case finds the best split, which must beat the whole
tag, often a name. In a close call the post's own spelling wins: "#textmate" stays whole beside
"TextMate". The tag's words are then normalised like any others.

Handles. Dots belong to a handle that is all in lower case, as on Instagram and Bluesky. In
"@Ann.see you" only a space is missing.
"""
