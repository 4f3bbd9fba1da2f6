"""A post's terms in tokens, and what each token is when it stands at the edge of the post."""

import re
from dataclasses import dataclass
from functools import cache

from spacy_msa.io.storage import resource
from spacy_msa.lang.registry import load_language
from spacy_msa.normalization.symbols import emoticon_name
from spacy_msa.reading import term as kinds
from spacy_msa.reading.term import Term

# The kinds of decoration, under the names that a verdict's reason gives them.
RETWEET = "retweet mark"
LINK = "link"
TAG = "tag"
MENTION = "mention"
EMOJI = "emoji"
FILLER = "filler"
REMARK = "remark"
LABEL = "label"
CREDIT = "credit"
NAME = "name"  # It may be a byline, or may be news: it can be added, but not exchanged.
MARK = "punctuation"
# These are decoration only in some places.
ARROW, DASH = "arrow", "dash"
WORDLESS = frozenset({RETWEET, LINK, CREDIT, MARK, DASH, ARROW})

_OPENERS = "`([{【\"«'‘¡*_"
_CLOSERS = ".,:;!|)]}】\"»'*_…。！，："
_PLAIN_QUOTES = {"’": "'", "“": '"', "”": '"'}
_END_LABELS = frozenset(":：】")
_MARKS = frozenset('.,:;!|•·・`\\"«»()[]')
_DASHES = frozenset("-–—―~/")
_BEFORE_NAME, _AFTER_NAME = '("«/[.', '.,:;!)]"'
_STRETCHED = re.compile(r"([a-z])\1\1+")
_PICTURES = re.compile(
    "(?:[\U0001f1e6-\U0001f1ff\U0001f300-\U0001f4ff\U0001f50a-\U0001f518\U0001f525-\U0001f531"
    "\U0001f56f-\U0001f6ff\U0001f90c-\U0001faff☀-☄☔☕☝☠☹-☻♀♂♡♥♪♫⚠⚡⚽⛈✈✊-✍✨❄❗❣❤‼]"
    "[\u200d\ufe0e\ufe0f\U000e0020-\U000e007f]*)+"
).fullmatch


@dataclass(slots=True)
class Token:
    """The terms between two spaces, but a tag, link, retweet mark or label also starts a new one.

    `text` is as written, with its marks repaired, and `bare` is that in lower case without the
    marks around it. `kind` is "" for an ordinary word. `may_decorate` says that the word can be
    part of a label or a remark. A line break is a token without text.
    """

    kind: str
    text: str
    terms: list[Term]
    bare: str = ""
    may_decorate: bool = False
    is_capitalised: bool = False


@cache
def listed(*classes: str) -> frozenset[str]:
    """The words of some classes in any language. A label may be in another than its post."""
    codes = [path.stem for path in resource("languages").glob("*.tsv")]
    return frozenset().union(*(load_language(c).words(name) for c in codes for name in classes))


def is_picture(text: str) -> bool:
    """Whether this is emoji or an emoticon that is known only to illustrate. A sign states."""
    return bool(_PICTURES(text) and listed("SIGN").isdisjoint(text)) or bool(emoticon_name(text))


def is_web_link(spelling: str) -> bool:
    """Of a link. Without its scheme it may be a name, as in "order at example.com"."""
    return spelling[:2].lower() == "ht" and "." not in spelling.partition(":")[0]


def spelt(term: Term) -> str:
    """As written, unless it is a mark or a sign that had to be repaired."""
    if term.kind is kinds.MARK:
        return _PLAIN_QUOTES.get(term.word, term.word)
    return term.meaning if term.written[:1] == "&" else term.written.replace("’", "'")


def tokens_of(terms: list[Term], text: str) -> list[Token]:
    tokens, first = [], 0
    for at in range(1, len(terms)):
        last, term = terms[at - 1], terms[at]
        if term.start > last.end or (term.written and _are_apart(last, term)):
            tokens.append(token_of(terms[first:at]))
            first = at
            if "\n" in text[last.end : term.start]:
                tokens.append(Token(MARK, "", []))
    return [*tokens, token_of(terms[first:])] if terms else []


def _are_apart(last: Term, term: Term) -> bool:
    if last.kind >= kinds.LINK:
        return term.kind is not kinds.MARK or is_web_link(last.word)
    is_link = term.kind is kinds.LINK and is_web_link(term.word)
    is_labelled = last.word in _END_LABELS and term.kind <= kinds.NEGATION
    return is_link or is_labelled or term.kind is kinds.RETWEET or term.written[0] == "#"


def token_of(terms: list[Term]) -> Token:
    text = word = terms[0].written
    if len(terms) > 1 or terms[0].kind >= kinds.SYMBOL or not text.isalpha():
        text = "".join(map(spelt, terms))
        if kind := _kind_of(text, terms):
            return Token(kind, text, terms)
        word = text.lstrip(_OPENERS).rstrip(_CLOSERS)
    bare, decorating = word.lower(), decorating_words()
    if bare not in decorating and not (
        bare != terms[0].word and (bare := _STRETCHED.sub(r"\1", bare)) in decorating
    ):
        return Token("", text, terms, bare, False, word[:1].isupper())
    if bare in listed("SHARE"):
        return Token(RETWEET, text, terms)
    is_filler = bare in listed("FILLER") and not (len(word) <= 2 and word.isupper())  # "OH": Ohio.
    kind = FILLER if is_filler else CREDIT if bare in listed("CREDIT") else ""
    return Token(kind, text, terms, bare, True, word[:1].isupper())


def _kind_of(text: str, terms: list[Term]) -> str:
    name = text.lstrip(_BEFORE_NAME).rstrip(_AFTER_NAME)
    for term in terms:
        if term.kind > kinds.MARK or term.hashtag or term.written[:1] in ("#", "@"):
            if name == term.written.rstrip(_AFTER_NAME):
                return _kind_of_name(term)
            break
    if text.rstrip(":").lstrip("/(").lower() in listed("CREDIT"):
        return CREDIT
    if text[:1].isalnum() and terms[0].kind is not kinds.SYMBOL:
        return ""
    if is_picture(text):
        return EMOJI
    if _MARKS.issuperset(text) or text == "+++":
        return MARK
    if _DASHES.issuperset(text):
        return DASH
    return ARROW if listed("ARROW").issuperset(text.replace("\ufe0f", "")) else ""


def _kind_of_name(term: Term) -> str:
    """Of a tag, mention, link or retweet mark. A cashtag and a bare site's name are words."""
    if term.kind is kinds.LINK:
        return LINK if is_web_link(term.word) or "/" in term.word[:-1] else ""
    if term.kind is kinds.RETWEET:
        return RETWEET
    return {"#": TAG, "@": MENTION}.get(term.written[0], "")


@cache
def decorating_words() -> frozenset[str]:
    in_phrases = (word for phrase in listed("LABEL_PHRASE") for word in phrase.split("_"))
    return listed("LABEL", "REMARK", "GLUE", "FILLER", "CREDIT", "RERUN_DATE").union(in_phrases)
