"""The normaliser's public face."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from functools import cache
from typing import Any

from spacy_msa.lang.registry import declared_code
from spacy_msa.limits import MAX_POST_CHARACTERS, check_text
from spacy_msa.normalization.changes import Normalized, edits_of
from spacy_msa.normalization.settings import Settings
from spacy_msa.reading.batch import Batch


class Normalizer:
    """Turns posts into plain text, and records each change. English rules apply only to English.

    Args:
        **settings: A choice for any step, such as `mentions="mask"` or `slang=False`; `protect`, a
            list of words to leave alone; `replacements`, a dict of your own words and what they
            mean; and `language`, a code for every post.

    Example:
        >>> from spacy_msa import Normalizer
        >>> normalizer = Normalizer(mentions="mask", replacements={"gm": "General Motors"})
        >>> normalizer("@ann GM shut the plant 2day").text
        '@user General Motors shut the plant today'
    """

    def __init__(self, **settings: Any) -> None:
        self.settings = Settings.from_options(settings)
        self._steps = replace(self.settings, language=None)

    @classmethod
    def verbatim(cls, **settings: Any) -> "Normalizer":
        """A normaliser that only tokenises, with every rewrite turned off.

        Args:
            **settings: The steps to turn on again.

        Returns:
            The normaliser.
        """
        return cls(**Settings.all_off() | settings)

    def __call__(self, text: str, declared: str | None = None) -> Normalized:
        """Normalise one post.

        Args:
            text: The post, of up to 100,000 characters.
            declared: The language that the post's record gives, if any.

        Returns:
            The normalised text and its changes.
        """
        batch = read_with(self, [text], [declared])
        (post,), (language,) = batch.placed_pieces(), batch.languages
        return Normalized(text, edits_of(post, self.settings, language), language)

    def language_of(self, text: str, declared: str | None = None) -> str:
        """Choose a post's language.

        Args:
            text: The post.
            declared: The language that the post's record gives, if any.

        Returns:
            The code from the settings, else the declared one, else that which the text suggests.
        """
        return read_with(self, [text], [declared]).languages[0]

    def __getstate__(self) -> dict[str, Any]:
        return asdict(self.settings)

    def __setstate__(self, settings: dict[str, Any]) -> None:
        Normalizer.__init__(self, **settings)


def read_with(
    normalizer: Normalizer, texts: Sequence[str], declared: Iterable[str | None]
) -> Batch:
    """Read posts in the normaliser's language, else in the declared one, else in the likeliest."""
    for text in texts:
        if type(text) is not str or len(text) > MAX_POST_CHARACTERS:
            check_text(text)
    if chosen := normalizer.settings.language:
        return Batch.read(normalizer._steps, texts, [chosen] * len(texts))
    return Batch.read(normalizer._steps, texts, map(declared_code, declared))


_default = cache(Normalizer)


def normalize(text: str, **settings: Any) -> Normalized:
    """Normalise one post. With settings and many posts, a `Normalizer` is quicker.

    Args:
        text: The post, of up to 100,000 characters.
        **settings: As for `Normalizer`, such as `language="de"` or `hashtags="keep"`.

    Returns:
        The normalised text and its changes.

    Example:
        >>> from spacy_msa import normalize
        >>> normalize("RT @ann: sooo #happyfriday, c u 2moro").text
        'so happy friday, see you tomorrow'
    """
    return (Normalizer(**settings) if settings else _default())(text)
