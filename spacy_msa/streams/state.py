"""A job's saved state: JSON Lines with a header, and then the window's posts as they came.

Only raw posts are stored. They are indexed afresh on loading, so a state outlives any change to
the normaliser or to the rules.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from spacy_msa.errors import SpacyMsaError, StorageError
from spacy_msa.io.json_codec import dumps, loads
from spacy_msa.io.storage import PathLike, check_format, replacing
from spacy_msa.posts.post import Post
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import Reader

Job = TypeVar("Job")

_LONGEST_HEADER = 1 << 26
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


class State(NamedTuple):
    """`clock` is for `Window.restore`. A job's own fields are in `header` and the records."""

    position: int
    clock: dict[str, Any] | None
    posts: list[tuple[int, Post]]
    header: dict[str, Any]


class StateFormat(NamedTuple):
    name: str
    version: int

    def write(
        self,
        path: PathLike,
        settings: Mapping[str, Any],
        rows: Iterable[Mapping[str, Any]],
        *,
        position: int,
        posts: int,
        clock: dict[str, Any],
        **own: Any,
    ) -> None:
        """Write the file atomically.

        `settings` are the job's keyword arguments: plain data, `window` and `normalizer`. Each of
        the `posts` rows has a `position`, `id`, `time` and `text`, and may have a `language`.
        """
        stored = {name: _stored(value) for name, value in settings.items()}
        header = {"format": self.name, "version": self.version, "settings": stored}
        header |= {"position": position, "clock": clock, "posts": posts, **own}
        with replacing(path) as draft, draft.open("wb") as file:
            file.write(dumps(header) + b"\n")
            file.writelines(dumps(row) + b"\n" for row in rows)

    def load(
        self,
        path: PathLike,
        create: Callable[..., Job],
        given: Mapping[str, Any],
        restore: Callable[[Job, State], None],
    ) -> Job:
        """Create a job from the saved settings, with `given` in their place, and fill it.

        Whatever is wrong with the file is a StorageError, also if `create` or `restore` finds it.
        """
        settings, state = self._read(path)
        try:
            job = create(**{**settings, **given})
        except _DAMAGE as error:
            create(**given)  # If the caller's settings are at fault, this says so.
            raise _damaged(path, error) from None
        with _reporting_damage(path, but=SpacyMsaError):
            restore(job, state)
        return job

    def _read(self, path: PathLike) -> tuple[dict[str, Any], State]:
        if not Path(path).is_file():
            raise StorageError(f"There is no saved state at {path}. Check the path.")
        with Path(path).open("rb") as file:
            try:
                header = loads(file.readline(_LONGEST_HEADER).decode())
            except (ValueError, RecursionError):
                header = None
            check_format(header, self.name, self.version, path)
            with _reporting_damage(path):
                rows = [loads(line.decode()) for line in file]
                return _settings(header["settings"]), _state(header, rows)


def _stored(setting: Any) -> Any:
    if isinstance(setting, timedelta):
        return {"seconds": setting.total_seconds()}
    return Reader(setting).to_data() if isinstance(setting, Normalizer) else setting


def _settings(stored: dict[str, Any]) -> dict[str, Any]:
    settings = dict(stored.items())
    if isinstance(settings["window"], dict):
        settings["window"] = timedelta(seconds=settings["window"]["seconds"])
    if settings.get("normalizer") is not None:
        settings["normalizer"] = Reader.from_data(settings["normalizer"]).normalizer
    return settings


def _state(header: dict[str, Any], rows: list[dict[str, Any]]) -> State:
    if len(rows) != header["posts"]:
        raise ValueError(f"it has {len(rows)} of its {header['posts']} posts")
    positions = [row["position"] for row in rows] + [header["position"]]
    if not all(type(at) is int and 0 <= at < 2**63 for at in positions):
        raise ValueError("a position is not a count")
    if positions != sorted(set(positions)):
        raise ValueError("its positions are out of order")
    posts = list(zip(positions, map(_post, rows), strict=False))
    return State(positions[-1], header.get("clock"), posts, header)


def _post(row: dict[str, Any]) -> Post:
    if not (isinstance(row["id"], str) and isinstance(row.get("language"), str | None)):
        raise ValueError("a post's id or language is not a string")
    return Post(row["text"], row["id"], row["time"], row, language=row.get("language"))


@contextmanager
def _reporting_damage(path: PathLike, but: type[Exception] | tuple[()] = ()) -> Iterator[None]:
    try:
        yield
    except but:
        raise
    except _DAMAGE as error:
        raise _damaged(path, error) from None


def _damaged(path: PathLike, error: Exception) -> StorageError:
    fault = f"it lacks {error}" if isinstance(error, KeyError) else str(error).rstrip(".")
    return StorageError(
        f"The state in {path} is damaged ({fault}). Restore it, or delete it to start anew."
    )
