"""Where the links, tags, emoji, numbers and words of a token are.

Every pattern either is bounded or consumes what it has read, so scanning takes linear time.
"""

from collections.abc import Iterator

import regex

from spacy_msa.normalization.symbols import emoticons

_LETTER = r"[\p{L}\p{M}\p{N}\u200c--\p{Extended_Pictographic}--[\ufe0e\ufe0f\u20e3]]"
_PICTURE = r"\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0e\ufe0f\U000e0020-\U000e007f]*+"
_IN_LINK = r"[^\s<>\"“”\p{Extended_Pictographic}]"
_LINK_TAIL = rf"(?:[.,;:!?'’)\]]*+[{_IN_LINK}--[.,;:!?'’)\]]])*+"
_HOST = r"(?:[a-zA-Z0-9][a-zA-Z0-9-]{0,62}+\.){1,5}"

PATTERNS = {
    "url": rf"(?i:https?://?|(?<!\w)www\.(?=\w)){_LINK_TAIL}"
    rf"|(?<!\w)(?:https?:|ht(?:tps?|t)?(?=…|\.\.\.))…?"
    rf"|(?<![\w.@-]){_HOST}(?:[a-z]{{2,6}}/(?=\w){_LINK_TAIL}|(?:com|org|net|edu|gov)\b)",
    "mention": r"(?<![a-zA-Z0-9])@[a-zA-Z0-9_]++",
    "hashtag": rf"#(?=[\d_]*+\p{{L}})[{_LETTER}_]++",
    "cashtag": r"(?<![\w$])\$[A-Z]{1,6}(?![\w$])",
    "emoji": rf"\p{{Regional_Indicator}}{{2}}|[0-9#*]\ufe0f?\u20e3"
    rf"|(?![©®™](?!\ufe0f)){_PICTURE}(?:\u200d{_PICTURE})*+",
    "emoticon": r"(?<![\d])\L<faces>(?!\w)",
    "number": rf"\d++(?:[.,:/]\d++)++{_LETTER}*+",
    "word": rf"(?:[a-zA-Z]\.){{2,}}+(?!\w)|{_LETTER}++(?:['’]{_LETTER}++)*+",
    "punctuation": r"(?P<mark>\S)(?P=mark)*+",
}
_SCANNER = regex.compile(
    "|".join(f"(?P<{name}>{pattern})" for name, pattern in PATTERNS.items()),
    regex.V1,
    faces=[face for face in emoticons() if not face.isalnum()],
)


def scan(token: str) -> Iterator[tuple[str, int, int]]:
    for match in _SCANNER.finditer(token):
        yield (str(match.lastgroup), *match.span())
