"""What is held of a kept post, and what is found about a post that repeats it."""

from datetime import datetime
from typing import Any, NamedTuple


class Kept(NamedTuple):
    position: int
    text: str
    language: str | None
    id: str | None
    time: datetime | None
    speaker: str | None

    def to_row(self) -> dict[str, Any]:
        row = {"position": self.position, "id": self.id, "time": self.time, "text": self.text}
        known = {"language": self.language, "speaker": self.speaker}
        return row | {name: value for name, value in known.items() if value}


class Finding(NamedTuple):
    """`level` is the strictest level at which a post is a duplicate, or None."""

    level: str | None
    score: float
    reason: str


Match = tuple[Kept, Finding]
