"""Names as concepts, each with a weight that ranks it among a post's topics."""

import numpy as np

from spacy_msa.concepts.concept import Found
from spacy_msa.concepts.names.finding import Names
from spacy_msa.concepts.names.records import KINDS, NO_THING
from spacy_msa.reading.term import MENTION, SYMBOL

# The weight of a sure name. The dictionary's concepts have from 0.2 to about 0.8.
KNOWN_WEIGHT, UNKNOWN_WEIGHT = 0.9, 0.5
HANDLE_SHARE = 0.6  # A post is less often about an account that it addresses.


def named_concepts(names: Names) -> list[list[list[Found]]]:
    """For each space, each post's names, strongest first. Mentions of one thing are one concept."""
    batch, found = names.batch, names.found
    known = KNOWN_WEIGHT * (1 + found["certainty"]) / 2
    weights = found["chance"] * np.where(found["column"] == NO_THING, UNKNOWN_WEIGHT, known)
    weights[batch.kinds[found["first"]] == int(MENTION)] *= HANDLE_SHARE
    order = np.lexsort((-weights.round(4, weights), found["post"]))
    is_word = ((batch.kinds < int(SYMBOL)) | (batch.kinds == int(MENTION))).tolist()
    rows, spellings = batch.rows.tolist(), batch.lexicon.spellings
    concepts: list[list[list[Found]]] = [[[] for _ in range(len(batch))] for _ in names.spaces]
    grounds: dict[tuple[int, int, int | str], list[str]] = {}
    mentions = list(zip(found.tolist(), weights.tolist(), names.written, strict=True))
    for mention, weight, (_, _, written) in map(mentions.__getitem__, order.tolist()):
        post, first, last, space, column, kind, *_ = mention
        said = " ".join([spellings[rows[at]] for at in range(first, last + 1) if is_word[at]])
        unknown = (written, KINDS[kind]) if column == NO_THING else ()
        words = grounds.setdefault((post, space, said if unknown else column), [])
        if not words:
            concepts[space][post].append((column, weight, words, None, *unknown))
        if said not in words:
            words.append(said)
    return concepts
