"""Where the links, tags, emoji, numbers and words of a token are.

Every pattern either is bounded or keeps what it has read, so scanning takes linear time.
"""

import regex

from spacy_msa.normalization.pieces import Kind
from spacy_msa.normalization.symbols import emoticon_name, emoticons

_LETTER = r"[[\p{L}\p{M}\p{N}\u200c]--[\p{Emoji}--[0-9]]--[\ufe0e\ufe0f\u20e3]]"
_PICTURE = r"\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0e\ufe0f\U000e0020-\U000e007f]*+"
_STOP = r"[.,;:!?'’)\]]"
_IN_LINK = rf"[[!-~\p{{Latin}}\p{{Cyrillic}}\p{{Greek}}\p{{Arabic}}…]--[<>\"]--{_STOP}]"
_PATH = rf"(?:\([\w-]{{1,80}}+\)|{_STOP}*+{_IN_LINK})*+"
_HOST = r"(?:[a-zA-Z0-9][a-zA-Z0-9-]{0,62}+\.){1,5}"
_DOMAIN = r"(?:com|org|net|edu|gov|io|social|app|dev|xyz|info|co\.uk|(?:com|org|gov|net)\.[a-z]{2})"
_ATTACHABLE = [face for face in emoticons() if face[0] in ":;=<^-" and face[-1] not in ".,&"]

_LINK = regex.compile(rf"(?i:https?:/|pic\.twitter\.com/){_PATH}", regex.V1)
_PATTERNS = {
    # The first two only save time.
    "word": r"[a-zA-Z]++(?=$|[\s,?\")]|\.\.(?<!htt?p?s?\.\.)|[.:]$(?<!(?:\.\w|https?).))",
    "stop": r"\.++|!++|\?++|,++",
    "url": rf"(?<![\w.@-])(?:(?i:www)\.(?=\w){_PATH}|https?:…?|ht(?:tps?|t)?(?:…|(?=\.\.\.))"
    rf"|{_HOST}(?:[a-z]{{2}}|{_DOMAIN})/(?=\w){_PATH}|(?![A-Z]){_HOST}{_DOMAIN}(?![\w@])/?)",
    "address": rf"(?<![\w.@+-])(?:\w[\w.+-]{{0,63}}+@{_HOST}[a-z]{{2,12}}|{_HOST}{_DOMAIN})\b",
    "mention": rf"(?<=^|[^a-zA-Z0-9]|\b(?i:rt|mt|via|cc)|@\w{{1,30}})@{{1,3}}+(?:\w[\w.-]{{0,63}}+@{_HOST}[a-z]{{2,12}}\b"
    rf"|{_HOST}{_DOMAIN}\b|[a-zA-Z0-9_]++)",
    "emoji": r"\p{Regional_Indicator}{1,2}|[0-9#*]\ufe0f?\u20e3"
    rf"|(?![©®™](?!\ufe0f)){_PICTURE}(?:\u200d{_PICTURE})*+\u200d?"
    r"|[\p{Emoji_Modifier}\ufe0e\ufe0f]++",
    "hashtag": rf"#{{1,3}}+(?=[\d_]*+\p{{L}})[{_LETTER}_]++",
    "cashtag": r"(?<![\w$])\$[a-zA-Z]{1,6}+(?:\.[A-Z])?(?![\w$])",
    "emoticon": r"(?=[:;=<^-])(?<![\d:;=<^-](?<!<3))\L<faces>(?:(?<=\))\)++|(?<=\()\(++|(?<=3)3++)?"
    r"(?![\w/])(?<!\w[=:][a-zA-CE-OQ-Z\d](?<!:p))(?!(?<=\d)[.,]\d)",
    "number": rf"\d++(?:[.,:/]\d++)++{_LETTER}*+",
    "short": r"(?<![\w/])(?i:(?:w/(?:out|o|e)|b/[cw]|s/o|j/k)(?![\w/])|w/(?!/))"
    r"|(?<![\w.])(?:[a-zA-Z]\.){1,7}[a-zA-Z](?:\.|\b)(?!\w)"
    r"|(?<![\w*])[a-zA-Z]{1,8}+(?:\*{1,8}+[a-zA-Z]{1,8}+|\*{2,8}+|\$\$[a-zA-Z]{0,5})(?![\w*])"
    r"|\b(?i:sh!t|b!tch)\b|\b[a-zA-Z]{2,15}in['’](?!\w)",
    "clitic": r"(?<=\w)['’][sS]\b",
    "letters": rf"{_LETTER}++(?:(?:['’]|\u200d){_LETTER}++)*+",
    "punctuation": r"(?P<mark>[^\s\x1c-\x1f])(?:(?![#@$:;<])(?P=mark))*+",
}
_SCANNER = regex.compile(
    "|".join(f"(?P<{name}>{pattern})" for name, pattern in _PATTERNS.items()),
    regex.V1,
    faces=_ATTACHABLE,
)
_KINDS = {kind.value: kind for kind in Kind} | {
    "address": Kind.WORD,
    "short": Kind.WORD,
    "letters": Kind.WORD,
    "stop": Kind.PUNCTUATION,
    "clitic": Kind.PUNCTUATION,
}


def scan(token: str) -> list[tuple[Kind, int, int]]:
    """The kind, start and end of each piece. Only white space lies between them."""
    if token and emoticon_name(token):
        return [(Kind.EMOTICON, 0, len(token))]
    found, done = [], 0
    # Links come first, because they are often stuck to the end of a word.
    for link in _LINK.finditer(token) if "/" in token else ():
        found += [*_scan_between(token, done, link.start()), (Kind.URL, *link.span())]
        done = link.end()
    return found + _scan_between(token, done, len(token))


def _scan_between(token: str, start: int, end: int) -> list[tuple[Kind, int, int]]:
    matches = _SCANNER.finditer(token, start, end, concurrent=False)
    return [(_KINDS[match.lastgroup], *match.span()) for match in matches]
