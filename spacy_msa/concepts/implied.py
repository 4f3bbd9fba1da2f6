"""The few related concepts that the rules add after a post's grounded ones."""

from collections.abc import Iterator, Mapping, Sequence

from spacy_msa.concepts.concept import UNKNOWN_ID, Concept, Found
from spacy_msa.concepts.inventory import load_inventory
from spacy_msa.concepts.names.kinds import base_of
from spacy_msa.concepts.space import ConceptSpace
from spacy_msa.lang.english.frequencies import zipf

SOURCES = 3  # The strongest concepts. Each name adds one, and a topic only if it comes first.
LEAST_WEIGHT = 0.4  # A doubtful concept adds none.
RULES_TRIED = 6
COMMON_ZIPF = 3.0  # WordNet also relates "turkey" to "Meleagris".
DAMPING = 0.5
ROOT_LETTERS = 4  # Enough to see that "rainy" adds nothing to "rain".


def implied(
    grounded: Sequence[Concept], spaces: Mapping[str, ConceptSpace]
) -> Iterator[tuple[ConceptSpace, Found]]:
    """Each is the most confident rule's that says something new. It weighs less than the rest."""
    said = _roots(" ".join([concept.title for concept in grounded]))
    for place, concept in enumerate(grounded[:SOURCES]):
        space = spaces[concept.space]
        if (
            concept.id == UNKNOWN_ID
            or concept.weight < LEAST_WEIGHT
            or (place and space.is_wordnet)
        ):
            continue
        for column in space._rules.consequents(concept.id, RULES_TRIED):
            name = base_of(
                load_inventory().titles[column] if space.is_wordnet else space.title(column)
            )
            is_usual = not space.is_wordnet or zipf(name) >= COMMON_ZIPF
            if is_usual and not said.issuperset(roots := _roots(name)):
                said.update(roots)
                weight = round(DAMPING * concept.weight * grounded[-1].weight, 4)
                yield space, (column, weight, concept.words, concept.id)
                break


def _roots(title: str) -> set[str]:
    return {word[:ROOT_LETTERS] for word in title.lower().replace("(", "").split()}
