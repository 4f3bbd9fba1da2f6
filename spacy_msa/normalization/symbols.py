"""Words for emoji and emoticons."""

import json
import re
from functools import cache

from spacy_msa.storage import resource

_VARIANTS = re.compile("[\U0001f3fb-\U0001f3ff\ufe0e\ufe0f]")


@cache
def emoticons() -> dict[str, str]:
    return dict(json.loads(resource("compiled", "words", "emoticons.json").read_text("utf-8")))


def emoji_name(emoji: str) -> str:
    """The name without skin tone, or "" if there is none."""
    from emoji import EMOJI_DATA

    entry = EMOJI_DATA.get(_VARIANTS.sub("", emoji))
    return entry["en"].strip(":").replace("_", " ") if entry else ""
