"""Tell a template that most posts fill in from a keyword that they were gathered by."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from spacy_msa.clustering.keys import keys_in
from spacy_msa.clustering.weights import GATHERED_SHARE
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.term import NUMBER, Term

SAMPLED_POSTS = 500
FEWEST_POSTS = 10
FIXED_SHARE = 0.5


def template_stems(readings: Sequence[Reading]) -> set[str]:
    """The stems that most posts share, if they are half of a usual post's words. Else none."""
    posts = [
        {(keys_in(term) or [term.stem])[0] for term in reading.terms if _is_wording(term)}
        for reading in readings[:: len(readings) // SAMPLED_POSTS + 1]
    ]
    if len(posts) < FEWEST_POSTS:
        return set()
    uses = Counter(stem for stems in posts for stem in stems)
    fixed = {stem for stem, count in uses.items() if count > GATHERED_SHARE * len(posts)}
    share = median(len(stems & fixed) / max(len(stems), 1) for stems in posts)
    return fixed if share >= FIXED_SHARE and len(fixed) > 1 else set()


def _is_wording(term: Term) -> bool:
    return term.kind is not NUMBER and not term.in_hashtag
