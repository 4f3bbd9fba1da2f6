"""Train through the normalising tokenizer, with annotations that were made on the raw posts."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from spacy import registry
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Corpus, Example
from spacy.util import filter_spans

from spacy_msa.errors import InputError

from .raw_offsets import raw_offsets

_KEYS = ("entities", "spans", "cats")
_TOKEN_LABELS = ("tag", "pos", "morph")


def make_example(
    nlp: Language, post: str | Doc, annotations: Mapping[str, Any] | None = None
) -> Example:
    """Move annotations from a raw post to the Doc that the pipeline's tokenizer makes of it.

    A span whose text the normaliser drops, such as a mention, is left out.

    Args:
        nlp: The pipeline.
        post: The raw text, or an annotated Doc of it. A Doc gives its entities, span groups and
            categories, and the tags of each token that is still one token.
        annotations: For a text: "entities" and "spans" as (start, end, label) in its characters,
            and "cats", as for `Example.from_dict`.

    Returns:
        An `Example` for `nlp.update`, `nlp.initialize` or `nlp.evaluate`.

    Example:
        >>> import spacy, spacy_msa
        >>> tokenizer = {"@tokenizers": "spacy_msa.NormalizingTokenizer.v1"}
        >>> nlp = spacy.blank("en", config={"nlp": {"tokenizer": tokenizer}})
        >>> example = make_example(nlp, "c u in #NewYork", {"entities": [(7, 15, "GPE")]})
        >>> example.reference.text, example.reference.ents
        ('see you in New York', (New York,))
    """
    labelled = _annotations_of(post) if isinstance(post, Doc) else {}
    labelled |= annotations or {}
    for key in labelled.keys() - set(_KEYS):
        raise InputError(
            f"Cannot move {key!r} to the new tokens. Give {', '.join(_KEYS)}, or a Doc."
        )
    predicted = nlp.make_doc(post.text if isinstance(post, Doc) else post)
    reference, places = predicted.copy(), [raw_offsets(token) for token in predicted]
    if "entities" in labelled:
        reference.set_ents(filter_spans(_moved(reference, places, labelled["entities"])))
    for key, spans in labelled.get("spans", {}).items():
        reference.spans[key] = list(_moved(reference, places, spans))
    reference.cats = dict(labelled.get("cats", {}))
    if isinstance(post, Doc):
        tokens = {(token.idx, token.idx + len(token)): token for token in post}
        for token, place in zip(reference, places, strict=True):
            if place in tokens and places.count(place) == 1:
                for name in _TOKEN_LABELS:
                    setattr(token, name, getattr(tokens[place], name))
    return Example(predicted, reference)


@registry.readers("spacy_msa.RawCorpus.v1")
def make_raw_corpus(path: Path | None, limit: int = 0) -> Callable[[Language], Iterator[Example]]:
    """For `spacy train`, in place of spacy.Corpus.v1: .spacy files of annotated raw posts."""
    if path is None:
        raise InputError("The corpus has no path. Set it in the config, or pass --paths.train.")

    def read(nlp: Language) -> Iterator[Example]:
        from spacy.training.corpus import walk_corpus

        docs = Corpus(path, limit=limit).read_docbin(nlp.vocab, walk_corpus(path, ".spacy"))
        return (example for doc in docs if len(example := make_example(nlp, doc)))

    return read


def _annotations_of(doc: Doc) -> dict[str, Any]:
    def placed(spans: Iterable[Span]) -> list[tuple[int, int, str, str]]:
        return [(span.start_char, span.end_char, span.label_, span.kb_id_) for span in spans]

    found = {"cats": doc.cats, "spans": {key: placed(spans) for key, spans in doc.spans.items()}}
    return found | ({"entities": placed(doc.ents)} if doc.has_annotation("ENT_IOB") else {})


def _moved(doc: Doc, places: list[tuple[int, int]], spans: Iterable[Any]) -> Iterator[Span]:
    for start, end, label, *kb_id in spans:
        inside = [at for at, (first, last) in enumerate(places) if first < end and start < last]
        if inside:
            yield Span(doc, inside[0], inside[-1] + 1, label, kb_id=kb_id[0] if kb_id else 0)
