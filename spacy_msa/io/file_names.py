"""Name files without their folders, which can give away a user, a client or a source."""

import re
from collections.abc import Iterable

_PARTS = re.compile(r"[^/\\]+").findall


def short_name(path: str, others: Iterable[str] = ()) -> str:
    """A path's last part, with as many folders as tell it from the others."""
    parts, size = _parts(path), 1
    rivals = [each for other in others if parts[-1] in other and (each := _parts(other)) != parts]
    while size < len(parts) and any(rival[-size:] == parts[-size:] for rival in rivals):
        size += 1
    return "/".join(parts[-size:])


def _parts(path: str) -> list[str]:
    """Windows paths part at either slash. A URL also loses its query and its password."""
    if "://" in path:
        host, _, rest = path.partition("://")[2].partition("?")[0].partition("/")
        path = f"{host.rpartition('@')[2]}/{rest}"
    return _PARTS(path) or [path]
