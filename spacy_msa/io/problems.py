"""What went wrong while reading without stopping the run."""

import logging
from dataclasses import dataclass, field

logger = logging.getLogger(__name__)


@dataclass
class Problems:
    """Logs the first problem of each kind at once, since a stream may never end.

    A worker's are quiet, and are logged where they are merged.
    """

    skip_bad: bool | None = None  # None if the command has no such option.
    is_quiet: bool = False
    skipped: int = 0
    private: int = 0
    messages: dict[str, str] = field(default_factory=dict)

    def warn(self, kind: str, message: str) -> None:
        if kind not in self.messages:
            self.messages[kind] = message
            if not self.is_quiet:
                logger.warning("%s", message)

    def merge(self, other: "Problems") -> None:
        self.skipped += other.skipped
        self.private += other.private
        for kind, message in other.messages.items():
            self.warn(kind, message)

    def report(self) -> None:
        if self.skipped:
            logger.warning("Skipped %d broken record%s.", self.skipped, "s" * (self.skipped > 1))
        if self.private:
            logger.warning(
                "Left out %s private post%s, such as direct messages and followers-only posts. "
                "To read those too, pass --include-private.",
                f"{self.private:,}",
                "s" * (self.private > 1),
            )
