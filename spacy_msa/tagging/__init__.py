"""Sorting posts into a user's own categories.

The score mixes the cosine between the post's vector and the label's with how close its best word
comes to the description. Examples then correct it by ridge regression. A post that is itself an
example keeps its label.
"""
