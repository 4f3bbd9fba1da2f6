"""Posts made of the fragments that the reader's rules turn on."""

from hypothesis import strategies as st

FRAGMENTS = [
    *"      \n#@$&;:.,'’‘\"“”*-_/\\()[]…!?%|£€–",
    *"aDnswxI25éÃßİΣя語😂\ufe0f\u200d\U0001f3fd\u0301𝐛",
    *("ann", "Bay", "RT", "the", "goin", "ur", "lol", "US", "XD", "sh", "tch", "www", "com", "co"),
    *("http", "https://", "http://t.co/", "t.co/x", "amp;", "'s", "10", "3.5", "1,000", "pm", "th"),
    *("BigStorm", "bigstorm", "freind", "million", "two", "from", "Repost", "<3", ":)", "don't"),
]
posts = st.lists(st.sampled_from(FRAGMENTS), max_size=20).map("".join)
any_posts = st.lists(posts | st.text(st.characters(exclude_categories=()), max_size=20), max_size=4)
