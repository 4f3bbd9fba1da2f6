"""Why a pair has its score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

SHOWN_PER_KIND = 8
STEPS = 1000  # Contributions are shown in thousandths.

FEATURE = "feature"
_ITEMS = ("word", "concept", "near")


@dataclass(frozen=True)
class Reason:
    """One thing that moved a score.

    Attributes:
        kind: "feature", "word", "concept", "near", "order" or "equal".
        label: The feature's name, the aligned words or the concept's title.
        contribution: What it added to the score. A contrast has a negative one.

    Example:
        >>> from spacy_msa import load_measure
        >>> reason = load_measure("tfidf").explain("red bus", "late bus").reasons[0]
        >>> reason.kind, reason.label
        ('word', 'bus')
    """

    kind: str
    label: str
    contribution: float

    def to_row(self) -> dict[str, Any]:
        """Its row in `to_frame`."""
        return dict(vars(self))


@dataclass(frozen=True)
class Explanation:
    """A score and its reasons. It prints as a sum.

    Attributes:
        score: The pair's score.
        reasons: Each `Reason`, strongest first: the `parts` and the `details` together.

    Example:
        >>> from spacy_msa import load_measure
        >>> explanation = load_measure().explain("The bridge is open", "The bridge is not open")
        >>> min(explanation.parts, key=lambda reason: reason.contribution).label
        'negation on one side'
    """

    score: float
    reasons: tuple[Reason, ...]

    @property
    def parts(self) -> tuple[Reason, ...]:
        """The reasons that add up to the score."""
        itemised = any(reason.kind == FEATURE for reason in self.reasons)
        return tuple(r for r in self.reasons if not (itemised and r.kind in _ITEMS))

    @property
    def details(self) -> tuple[Reason, ...]:
        """The words and concepts behind the hybrid's features, which `parts` already counts."""
        itemised = any(reason.kind == FEATURE for reason in self.reasons)
        return tuple(r for r in self.reasons if itemised and r.kind in _ITEMS)

    def summary(self, limit: int = SHOWN_PER_KIND) -> tuple[list[Reason], list[Reason]]:
        """The parts and the details for display, to three decimals and with none at zero.

        Args:
            limit: The most words, and the most concepts, to name. One row sums the others.

        Returns:
            The parts, which add up to the rounded score exactly, and the details.
        """
        parts, details = _shortened(self.parts, limit), _shortened(self.details, limit)
        return _rounded(parts, self.score), _rounded(details, sum(r.contribution for r in details))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """A notebook shows this, not hundreds of reasons."""
        printer.text(str(self))

    def __str__(self) -> str:
        parts, details = (
            [f"  {r.contribution:+.3f}  {r.kind:<8} {r.label}" for r in reasons]
            for reasons in self.summary()
        )
        heading = ["  of which"] if details else []
        return "\n".join([f"score {self.score:.3f}", *parts, *heading, *details])


def _shortened(reasons: Sequence[Reason], limit: int) -> list[Reason]:
    shown = []
    for kind in dict.fromkeys(reason.kind for reason in reasons):
        own = [reason for reason in reasons if reason.kind == kind]
        rest = own[limit:] if kind in _ITEMS and len(own) > limit + 1 else []
        shown += own[: len(own) - len(rest)]
        if rest:
            shown.append(Reason(kind, f"({len(rest)} more)", sum(r.contribution for r in rest)))
    return shown


def _rounded(reasons: Sequence[Reason], total: float) -> list[Reason]:
    """Round down, then give the steps that the total still lacks to the largest remainders."""
    exact = [reason.contribution * STEPS for reason in reasons]
    steps = [value // 1 for value in exact]
    lacking = round(round(total, 3) * STEPS - sum(steps))
    for place in sorted(range(len(exact)), key=lambda i: steps[i] - exact[i])[: max(lacking, 0)]:
        steps[place] += 1
    return [replace(r, contribution=n / STEPS) for r, n in zip(reasons, steps, strict=True) if n]
