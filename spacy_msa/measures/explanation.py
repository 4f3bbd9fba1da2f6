"""Why a pair has its score."""

from dataclasses import dataclass
from typing import Any

SHOWN_PER_KIND = 8


@dataclass(frozen=True)
class Reason:
    """One thing that moved a score: a shared concept, an aligned word or a feature."""

    kind: str
    label: str
    contribution: float


@dataclass(frozen=True)
class Explanation:
    """A score and its reasons, strongest first. It prints the first few of each kind."""

    score: float
    reasons: tuple[Reason, ...]

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """A notebook shows this, not hundreds of reasons."""
        printer.text(str(self))

    def __str__(self) -> str:
        lines = [f"score {self.score:.3f}"]
        for kind in dict.fromkeys(reason.kind for reason in self.reasons):
            reasons = [reason for reason in self.reasons if reason.kind == kind]
            shown, rest = reasons[:SHOWN_PER_KIND], reasons[SHOWN_PER_KIND:]
            if rest:
                shown.append(Reason(kind, f"({len(rest)} more)", sum(r.contribution for r in rest)))
            lines += [f"  {r.contribution:+.3f}  {kind:<8} {r.label}" for r in shown]
        return "\n".join(lines)
