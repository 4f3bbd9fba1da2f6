"""What the components share: registering, running in batches, and saving."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from inspect import Parameter, Signature
from pathlib import Path
from typing import Any, ClassVar, Self

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span, Token

from spacy_msa.arrays.batching import batched
from spacy_msa.errors import StorageError
from spacy_msa.garbage import collector_paused
from spacy_msa.io.storage import PathLike, check_format

from .resources import copy_resources, resolve_copies

FORMAT = "spacy-msa component"
VERSION = 1
STATE_FILE = "component.json"
BATCH = 1000  # As `nlp.pipe` has by default.

Extension = tuple[type[Doc | Span | Token], str, dict[str, Callable[..., Any]]]


class Component(Pipe):
    """A component holds only its config, so it is cheap to send to another process.

    Extensions are global, so they are class methods: they serve every pipeline alike, from the
    settings that each Doc carries.
    """

    factory: ClassVar[str]
    defaults: ClassVar[Mapping[str, Any]]
    also_assigns: ClassVar[Sequence[str]] = ()
    score_weights: ClassVar[Mapping[str, float | None]] = {}
    # A config file reads "#" and "$" as its own syntax, so these are taken from our own file.
    word_lists: ClassVar[Sequence[str]] = ()
    # These say how a Doc is read, so they reach `normalizer_settings` and not `_open`.
    reading_options: ClassVar[Sequence[str]] = ("normalize", "language")

    def __init__(self, name: str, config: Mapping[str, Any]) -> None:
        self.name = name
        self._configure({**self.defaults, **config}, {})

    @classmethod
    def register(cls) -> Callable[..., Pipe]:
        """Register the factory and the extensions.

        The extensions do not wait for `add_pipe`, so that a process can just read stored Docs.
        """

        def make(nlp: Language, name: str, **config: Any) -> Pipe:
            return cls(name, config)

        # spaCy checks a config against the factory's signature, and knows nothing of **config.
        make.__signature__ = Signature(  # type: ignore[attr-defined]
            [Parameter(name, Parameter.KEYWORD_ONLY) for name in ("nlp", "name", *cls.defaults)]
        )
        assigns = list(cls.also_assigns)
        for owner, name, accessor in cls._extensions():
            owner.set_extension(name, force=True, **accessor)
            assigns.append(f"{owner.__name__.lower()}._.{name}")
        return Language.factory(
            cls.factory,
            default_config=dict(cls.defaults),
            assigns=assigns,
            requires=[],
            func=make,
            default_score_weights=dict(cls.score_weights),
        )

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = BATCH) -> Iterator[Doc]:
        for docs in batched(stream, batch_size):
            try:
                with collector_paused():
                    self._annotate(docs)
            except Exception as error:
                if len(docs) > 1:  # One bad Doc must not cost the others.
                    yield from self.pipe(docs, batch_size=1)
                else:
                    self.get_error_handler()(self.name, self, docs, error)
            else:
                # Docs that are held while the next batch is made set off full garbage collections.
                docs.reverse()
                while docs:
                    yield docs.pop()

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """The config. It names spaces and files, where `to_disk` copies them."""
        return self._dump(self._copies)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self._restore(data, Path(), "The data")

    def to_disk(self, path: PathLike, *, exclude: Iterable[str] = ()) -> None:
        folder = Path(path)
        folder.mkdir(parents=True, exist_ok=True)
        wanted = {key: value for key, value in self._local_config.items() if key not in exclude}
        (folder / STATE_FILE).write_bytes(self._dump(copy_resources(wanted, folder)))

    def from_disk(self, path: PathLike, *, exclude: Iterable[str] = ()) -> Self:
        file = Path(path, STATE_FILE)
        try:
            data = file.read_bytes()
        except OSError as error:
            raise StorageError(f"Cannot read {file} ({error}). Save the pipeline again.") from None
        return self._restore(data, file.parent.resolve(), file)

    @classmethod
    def _extensions(cls) -> Iterable[Extension]:
        raise NotImplementedError

    def _annotate(self, docs: Sequence[Doc]) -> None:
        raise NotImplementedError

    def _open(self, config: dict[str, Any]) -> Any:
        """Check the config, open what it names, and give the options for each Doc to carry."""
        raise NotImplementedError

    @cached_property
    def _options(self) -> str:
        config = {k: v for k, v in self._local_config.items() if k not in self.reading_options}
        return json.dumps(self._open(config), separators=(",", ":"))

    def _configure(self, config: Mapping[str, Any], copies: Mapping[str, Any]) -> None:
        """`copies` has the paths that stand in for the config's in a pipeline that was loaded."""
        self._config, self._copies = json.loads(json.dumps(config)), dict(copies)
        self._local_config = self._config | self._copies
        vars(self).pop("_options", None)
        # `spacy.load` makes a component before it shows it its copies, so a path may be missing
        # now. If it still is at the first Doc, the error is raised there.
        with suppress(StorageError):
            _ = self._options

    def _dump(self, copies: Mapping[str, Any]) -> bytes:
        state = {"format": FORMAT, "version": VERSION, "config": self._config, "copies": copies}
        return json.dumps(state, indent=2).encode()

    def _restore(self, data: bytes, folder: Path, source: PathLike) -> Self:
        """A config other than the default is kept, so that `spacy.load` can override the saved."""
        try:
            state = json.loads(data)
            check_format(state, FORMAT, VERSION, source)
            saved, copies = dict(state["config"]), resolve_copies(state["copies"], folder)
        except (ValueError, KeyError, TypeError) as error:
            raise StorageError(f"{source} is damaged ({error}). Save the pipeline again.") from None
        config = {**self.defaults, **(saved if self._config == self.defaults else self._config)}
        config |= {key: saved[key] for key in self.word_lists if saved.get(key)}
        self._configure(config, {k: v for k, v in copies.items() if config.get(k) == saved.get(k)})
        return self
