"""English, which adds irregular forms, synonyms and slips of the fingers."""

from functools import cached_property

import orjson

from spacy_msa.io.storage import resource
from spacy_msa.lang.english.frequencies import dictionary, zipf
from spacy_msa.lang.english.slips import respelt
from spacy_msa.lang.language import Language, without_accents
from spacy_msa.lang.lookalikes import undisguised

_PARTICLES = "up", "down", "out", "off", "over"  # "Clean-up" is also "cleanup".


class English(Language):
    def __init__(self) -> None:
        super().__init__("en")

    def zipf(self, word: str) -> float:
        """From the dictionary that the speller needs anyway, which is quicker."""
        return zipf(word.casefold())

    def stem(self, word: str) -> str:
        """The Snowball stem of the regular form, so that "bought" meets "buying"."""
        return super().stem(self._regular.get(word, word))

    def meaning(self, word: str) -> str:
        """One name for a word's inflections, synonyms and misspellings.

        Sameness of meaning is transitive on purpose. Two posts that say the same thing then have
        the same set of meanings, and an index can find one from the other by hashing.
        """
        word = without_accents(undisguised(word))
        return self._meanings.get(word) or self._meanings.get(plain := respelt(word), plain)

    @cached_property
    def phrases(self) -> dict[tuple[str, ...], str]:
        listed = (
            (entry.split("_"), name) for entry, name in self._meanings.items() if "_" in entry
        )
        compounds = (
            ((word.removesuffix(end), end), self.meaning(word))
            for word in dictionary()
            if word.endswith(_PARTICLES)
            for end in _PARTICLES
            if word.endswith(end)
            and len(word) > len(end) + 3
            and word.removesuffix(end) in dictionary()
        )
        return {
            tuple(map(self.meaning, parts)): name for parts, name in (*sorted(compounds), *listed)
        }

    @cached_property
    def _regular(self) -> dict[str, str]:
        path = resource("compiled", "taxonomy", "exceptions.json")
        nouns, verbs, *_ = orjson.loads(path.read_bytes())
        own = self.words("FUNCTION") | self.words("OWN_ROOT")
        return {form: bases[0] for form, bases in (nouns | verbs).items() if form not in own}

    @cached_property
    def _meanings(self) -> dict[str, str]:
        """WordNet lists "is" and "was" under "be", but function words must stay apart."""
        table = orjson.loads(resource("compiled", "meanings", "meanings.json").read_bytes())
        grammar = self.words("FUNCTION") | self.words("NEGATION")
        verbs = self.words("AUXILIARY")
        own = (word for word in grammar if word in verbs or table.get(word, "=").startswith("="))
        return dict(table | {word: word for word in own})
