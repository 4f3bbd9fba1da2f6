"""Where the links, tags, emoji, numbers and words of a token are.

Every pattern either is bounded or keeps what it has read, so scanning takes linear time.
"""

import regex

from spacy_msa.normalization.pieces import EMOTICON, URL, WORD, Kind
from spacy_msa.normalization.symbols import LETTER_FACES, emoticon_name, emoticons

_LETTER = r"[[\p{L}\p{M}\p{N}\u200c]--[\p{Emoji}--[0-9]]--[\ufe0e\ufe0f\u20e3]]"
_PICTURE = r"\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0e\ufe0f\U000e0020-\U000e007f]{0,9}+"
_STOP = r"[.,;:!?'’)\]]"
_IN_LINK = rf"[[!-~\p{{Latin}}\p{{Cyrillic}}\p{{Greek}}\p{{Arabic}}…]--[<>\"]--{_STOP}]"
# A path may hold a dash between two words, as Wikipedia's do, and a host may be in any script.
_PATH = (
    rf"(?:\([\w-]{{1,80}}+\)|{_STOP}*+{_IN_LINK}|(?<=\w/\w{{1,40}}/[\w%(),.-]{{1,80}})–(?=\w))*+"
)
_FOREIGN_HOST = r"/(?:[\p{L}\p{N}-]{1,63}+\.){1,5}[a-z]{2,12}+"
_HOST = r"(?:[a-zA-Z0-9][a-zA-Z0-9-]{0,62}+\.){1,5}"
_DOMAIN = r"(?:com|org|net|edu|gov|io|social|app|dev|xyz|info|co\.uk|(?:com|org|gov|net)\.[a-z]{2})"
_ATTACHABLE = [face for face in emoticons() if face[0] in ":;=<^-" and face[-1] not in ".,&"]
_LINK = regex.compile(rf"(?i:https?:/(?:{_FOREIGN_HOST})?|pic\.twitter\.com/){_PATH}", regex.V1)
_AT_HOST = rf"\w[\w.+-]{{0,63}}+@{_HOST}[a-z]{{2,12}}\b"
# Instagram, TikTok and Bluesky write handles in lower case. In "@Ann.see" a space is missing.
_DOTTED_HANDLE = r"[a-z0-9_]{1,30}+(?:\.[a-z0-9_]{2,30}+(?![\w'’])){1,5}"
# As in twitter-text: joiners, Hebrew's marks, wave dashes, and Catalan's and Japanese's dots.
_IN_TAG = (
    rf"[{_LETTER}_]++(?:[\u200d\u05be\u05f3\u05f4\u0f0b\u0f0c·〜～゠・〃゛゜][{_LETTER}_]++)*+"
)

# The first pattern that matches wins.
_PATTERNS = [
    # Links without a scheme. "Amazon.com", with its capital, is a name.
    (Kind.URL, rf"(?<![\w.@-])(?i:www)\.(?=\w){_PATH}"),
    (Kind.URL, rf"(?<![\w.@-]){_HOST}(?:[a-z]{{2}}|{_DOMAIN})/(?=\w){_PATH}"),
    (Kind.URL, rf"(?<![\w.@-])(?![A-Z]){_HOST}{_DOMAIN}(?![\w@])/?"),
    # Links that were cut off within their scheme.
    (Kind.URL, r"\b(?:https?:…?|ht(?:tps?|t)?…)"),
    # Email addresses and names of sites.
    (Kind.WORD, rf"(?<![\w.@+-])(?:{_AT_HOST}|{_HOST}{_DOMAIN}\b)"),
    # Handles of Reddit, and of the platforms that write "@". Few words may touch one.
    (Kind.MENTION, r"(?<![\w/.-])/?u/[a-zA-Z0-9_][\w-]{2,19}+(?![\w/])"),
    (
        Kind.MENTION,
        r"(?=@)(?<=^|[^a-zA-Z0-9]|\b(?i:rt|mt|via|cc)|@\w{1,30})"
        rf"@{{1,3}}+(?:{_AT_HOST}|{_HOST}{_DOMAIN}\b|{_DOTTED_HANDLE}|[a-zA-Z0-9_]++)",
    ),
    # Flags, keycaps, joined pictures, and modifiers that have lost their picture.
    (Kind.EMOJI, r"\p{Regional_Indicator}{1,2}|[0-9#*]\ufe0f?\u20e3"),
    (Kind.EMOJI, rf"(?![©®™](?!\ufe0f)){_PICTURE}(?:\u200d{_PICTURE}){{0,9}}+\u200d?"),
    (Kind.EMOJI, r"[\p{Emoji_Modifier}\ufe0e\ufe0f]{1,9}+"),
    (Kind.HASHTAG, rf"[#＃]{{1,3}}+(?=[\d_]*+\p{{L}}){_IN_TAG}"),
    (Kind.CASHTAG, r"(?<![\w$])\$[a-zA-Z]{1,6}+(?:\.[A-Z])?(?![\w$])"),
    # An emoticon may touch a word, but there is none in "3:)", "Plan:b", "a:/b" or "p<3.5".
    (
        Kind.EMOTICON,
        r"(?=[:;=<^-])(?<![\d:;=<^-](?<!<3))\L<faces>(?:(?<=\))\)++|(?<=\()\(++|(?<=3)3++)?"
        r"(?![\w/])(?<!\w[=:][[a-zA-Z\d]--[DPp]])(?!(?<=\d)[.,]\d)",
    ),
    # Words with marks in them: "C#", "3.5", "w/o", "U.S.", "f**k", "sh!t" and "goin'".
    (Kind.WORD, r"(?<![\w#+])[a-gA-GjJ](?:#|\+\+)(?![\w#+])"),
    (Kind.WORD, rf"\d++(?:[.,:/]\d++)++{_LETTER}*+"),
    (Kind.WORD, r"(?<![\w/])(?i:(?:w/(?:out|o|e)|b/[cw]|s/o|j/k)(?![\w/])|w/(?!/))"),
    (Kind.WORD, r"(?<![\w.])(?:[a-zA-Z]\.){1,7}[a-zA-Z](?:\.|\b)(?!\w)"),
    (
        Kind.WORD,
        r"(?<![\w*])[a-zA-Z]{1,8}+(?:\*{1,8}+[a-zA-Z]{1,8}+|\*{2,8}+|\$\$[a-zA-Z]{0,5})(?![\w*])",
    ),
    (Kind.WORD, r"\b(?:(?i:sh!t|b!tch)\b|[a-zA-Z]{2,15}in['’](?!\w))"),
    # The possessive of a tag.
    (Kind.PUNCTUATION, r"(?<=\w)['’][sS]\b"),
    (Kind.WORD, rf"{_LETTER}++(?:['’\u200d]{_LETTER}++)*+"),
    # A run of one mark, unless the next could begin a tag or an emoticon.
    (Kind.PUNCTUATION, r"(?P<mark>[^\s\x1c-\x1f])(?:(?![#@$:;<])(?P=mark))*+"),
]
_SCANNER = regex.compile(
    "|".join(f"(?P<{kind.name}>{pattern})" for kind, pattern in _PATTERNS),
    regex.V1,
    faces=_ATTACHABLE,
)
_JOINED = regex.compile(r"\w[-&/+_*=]\w").search
_KINDS = dict(Kind.__members__)


def scan(token: str) -> list[tuple[Kind, int, int]]:
    """The kind, start and end of each piece. Only white space lies between them."""
    if token and emoticon_name(token):
        return [(EMOTICON, 0, len(token))]
    found, done = [], 0
    # Links come first, because they are often stuck to the end of a word.
    for link in _LINK.finditer(token) if "/" in token else ():
        found += [*_scan_between(token, done, link.start()), (URL, link.start(), link.end())]
        done = link.end()
    return found + _scan_between(token, done, len(token))


def _scan_between(token: str, start: int, end: int) -> list[tuple[Kind, int, int]]:
    matches = _SCANNER.finditer(token, start, end, concurrent=False)
    found = [(_KINDS[match.lastgroup], *match.span()) for match in matches]
    return [(EMOTICON if _is_face(token, kind, a, b) else kind, a, b) for kind, a, b in found]


def _is_face(token: str, kind: Kind, start: int, end: int) -> bool:
    """Whether a word is "XD", and no part of "XD-1" or "EOS-XD"."""
    is_spelt_so = kind is WORD and token[start:end] in LETTER_FACES
    return is_spelt_so and not _JOINED(token[max(0, start - 2) : end + 2])
