"""Stretches of time that a user names: a calendar period, or all from one time to another."""

import re
from datetime import UTC, datetime, timedelta
from typing import NamedTuple, Self

from spacy_msa.errors import SettingError
from spacy_msa.posts.times import parse_time

PERIODS = {"hour": "%Y-%m-%d %H:00", "day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m"}

_HAS_CLOCK = re.compile(r"\d:\d|\dT\d|\d ?[ap]m|\d{9}", re.IGNORECASE)


def period_of(time: datetime, period: str) -> str:
    """Its name, in UTC. Weeks start on Monday, and the names sort in order of time."""
    return time.astimezone(UTC).strftime(PERIODS[period])


class TimeRange(NamedTuple):
    """`end` is not part of it."""

    start: datetime = datetime.min.replace(tzinfo=UTC)
    end: datetime = datetime.max.replace(tzinfo=UTC)

    @classmethod
    def parse(cls, since: str | None, until: str | None, date_order: str | None = None) -> Self:
        """Either may be left out. A date alone stands for all of that day."""
        found = cls()
        if since:
            found = found._replace(start=parse_time(since, date_order))
        if until:
            end, day = parse_time(until, date_order), timedelta(not _HAS_CLOCK.search(until))
            found = found._replace(end=min(end, found.end - day) + day)
        if found.start >= found.end:
            raise SettingError(f"No time lies from {since} until {until}. Give the earlier first.")
        return found

    def holds(self, time: datetime | None) -> bool:
        return time is not None and self.start <= time < self.end
