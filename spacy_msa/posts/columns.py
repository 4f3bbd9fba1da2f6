"""Which of a record's fields hold its text, id and time."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

# In order of preference, as `plain_name` spells them.
_USUAL_NAMES = {
    "text": "fulltext text tweettext posttext tweetcontent postcontent rawcontent tweet content "
    "messagetext message body post statustext commenttext comment caption",
    "id": "idstr id tweetid statusid postid messageid commentid uri",
    "time": "createdat timestamp datetime time date tweetcreatedat tweetcreated created createdutc "
    "postedtime postedat posted publishedat published tweettime tweetdate postdate createddate "
    "createdtime timeus",
}
USUAL_NAMES = {role: names.split() for role, names in _USUAL_NAMES.items()}


@lru_cache(4096)
def plain_name(name: object) -> str:
    """Make "Tweet ID", "tweet_id" and "tweetId" equal, and drop a note such as "(UTC)"."""
    return re.sub(r"(?<=.)\(utc\)|[\W_]", "", str(name).lower())


def find_column(names: Iterable[Any], role: str, chosen: str | None = None) -> Any:
    """The name that is `chosen`, or else the most usual one for `role`. None if there is none."""
    names = list(names)
    plain = {plain_name(name): name for name in reversed(names)}
    for wanted in USUAL_NAMES[role] if chosen is None else [chosen]:
        if wanted in names:
            return wanted
        if (key := plain_name(wanted)) and key in plain:
            return plain[key]
    return None


def lookup(record: Any, path: str) -> Any:
    """The value at a path such as "user.name". Raises KeyError."""
    for key in path.split("."):
        if not isinstance(record, dict):
            raise KeyError(path)
        record = record[key]
    return record


def unique_names(header: Iterable[Any]) -> list[str]:
    """A header's names, with a blank or repeated one numbered so that no column is lost."""
    names: dict[str, None] = {}
    for place, cell in enumerate(header, 1):
        name = str(cell).strip() or f"column_{place}"
        while name in names:
            name = f"{name}_{place}"
        names[name] = None
    return list(names)
