"""The copies that two sketches show by themselves, which are most. The judge would agree."""

from typing import Any

from spacy_msa.dedup.index import SAME_WORDING, Candidate
from spacy_msa.dedup.judge import CUT_OFF, SAME_TEXT, copy_reason
from spacy_msa.dedup.kept import Finding
from spacy_msa.reading.decoration import LINK, RETWEET


def plain_copy(text: str, sketch: Any, other: str, near: Candidate) -> Finding | None:
    """`sketch` is the text's, and `near` has what is needed of the other's."""
    if text == other and text.strip():
        return SAME_TEXT
    start, end = int(sketch["start"]), int(sketch["end"])
    if end and near.distance == SAME_WORDING:
        kinds = [RETWEET] if text[:start].strip() != other[: near.start].strip() else []
        return Finding(
            "copy", 1.0, copy_reason(kinds + [LINK] * int(sketch["links"] != near.links))
        )
    is_cut = sketch["is_cut_at_end"] and sketch["is_specific"] and text[end - 1].isalpha()
    goes_on = near.stated_end - near.start > end - start
    return CUT_OFF if is_cut and goes_on and other.startswith(text[start:end], near.start) else None
