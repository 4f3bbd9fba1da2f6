"""Whether a word of a post is a name or a noun. Without an English dictionary, it may be either."""

from spacy_msa.dedup.sides import Side, Word
from spacy_msa.lang.english.frequencies import dictionary
from spacy_msa.lang.english.wordnet import load_wordnet
from spacy_msa.reading.term import CONTENT, MENTION


def is_name(word: Word, side: Side) -> bool:
    """By its capital where a capital means something, and otherwise by the dictionaries."""
    term, wordnet = word.term, load_wordnet()
    if term.kind is not CONTENT:
        return term.kind is MENTION
    if wordnet.is_name(term.word):
        return True
    if not (term.is_capitalised or term.in_hashtag):
        return False
    opens_sentence = word.marks.strip(",-") or (word in side.stated[:1] and not word.minor)
    has_lower_case = any(w.term.kind is CONTENT and w.term.written.islower() for w in side.stated)
    if has_lower_case and not (opens_sentence or term.in_hashtag):
        return True
    return term.word not in dictionary() or not wordnet.lemmas(term.word)


def parts_of_speech(word: Word) -> list[str]:
    """One for each of its WordNet senses."""
    wordnet = load_wordnet()
    return list(map(wordnet.part_of_speech, wordnet.senses(word.term.word)))


def is_noun(word: Word) -> bool:
    """Whether a content word is a noun in at least half of its WordNet senses."""
    parts = parts_of_speech(word)
    return word.term.kind is CONTENT and 2 * parts.count("n") >= len(parts)


def is_participle(word: Word) -> bool:
    """Whether it is an inflected form that may follow "was" in a passive: "closed", "shot"."""
    said = word.term.word
    is_inflected = any(lemma != said for lemma in load_wordnet().lemmas(said))
    return is_inflected and not said.endswith(("s", "ing", "er", "est"))
