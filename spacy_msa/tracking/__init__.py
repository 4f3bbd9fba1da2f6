"""Following stories in a stream: which one each post belongs to, and what it adds.

Stems are weighed by their rarity in the post's language, and capitalised ones count for more. A
post joins the story whose centroid is nearest, from a cosine of 0.16 for a story of one post down
to 0.105 for a large one. Two stories that grow alike go on under the larger one's number. A story
of up to 270 posts that turns out to be two is parted, and the smaller part gets a new number. Posts
that were already written keep theirs.
"""
