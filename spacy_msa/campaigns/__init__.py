"""Accounts that paste one text, fill in one template or disguise one message.

- Each post has, in order, at least 70% of the template's words, and they make up at least 40% of
  it. A template has four words or more. Links, mentions and tags count for little. Only a post's
  first 200 words are compared.
- Words are compared as they look. These are all "vote": `V0te`, `v.o.t.e`, `v o t e`, and the word
  with accents, styled letters, Cyrillic or Greek look-alikes, or invisible characters.
- A stock phrase is no campaign. A wording's surprise is measured by the language's word frequencies
  and by the word pairs of the collection's other posts, and words of grammar, thanks and sympathy
  add little. Evidence starts at 40 bits, and counts in full from 60, or if several posts are
  disguised.
"""
