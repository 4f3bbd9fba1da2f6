"""Opening spaces with their parameters, and the file that holds tuned ones."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from spacy_msa.concepts.locations import DEFAULT_SPACES
from spacy_msa.concepts.ranking import TunedSpace
from spacy_msa.concepts.space import ConceptSpace
from spacy_msa.errors import SettingError
from spacy_msa.io.storage import PathLike, check_format, read_stored

FORMAT = "spacy-msa settings"
VERSION = 1

Spaces = Iterable[PathLike | ConceptSpace]
Settings = Mapping[str, Mapping[str, Any]]


def open_spaces(
    spaces: Spaces | None, *, settings: PathLike | Settings | None = None, **parameters: Any
) -> tuple[TunedSpace, ...]:
    """Each space with its defaults, overridden by its entry in `settings`, then `parameters`.

    The default is the bundled spaces, or those of them that the settings are for.
    """
    tuned = _read(settings) if isinstance(settings, str | os.PathLike) else settings or {}
    if not isinstance(tuned, Mapping) or not all(isinstance(v, Mapping) for v in tuned.values()):
        raise SettingError("Settings must map each space's name to its parameters by name.")
    if spaces is None:
        spaces = [name for name in DEFAULT_SPACES if name in tuned] or DEFAULT_SPACES
    if isinstance(spaces, str | os.PathLike | ConceptSpace):
        spaces = [spaces]
    opened = [s if isinstance(s, ConceptSpace) else ConceptSpace.load(s) for s in spaces or ()]
    names = [space.name for space in opened]
    if not names:
        raise SettingError('No concept space was given. Pass at least one, such as "wordnet".')
    for name in names:
        if names.count(name) > 1:
            raise SettingError(
                f"Two of the spaces are named {name!r}. Leave one out, or copy it under another "
                "name with `spacy-msa build SPACE --name NAME`."
            )
    if unused := [name for name in tuned if name not in names]:
        raise SettingError(
            f"The settings are for the space {unused[0]!r}, and the spaces in use are "
            f"{', '.join(names)}. Add that space, or tune for these."
        )
    return tuple(
        TunedSpace(space, space.parameters.updated(**{**tuned.get(space.name, {}), **parameters}))
        for space in opened
    )


def write_settings(path: Path, spaces: Sequence[TunedSpace], **notes: Any) -> None:
    tuned = {space.name: asdict(parameters) for space, parameters in spaces}
    content = {"format": FORMAT, "version": VERSION, **notes, "spaces": tuned}
    path.write_text(json.dumps(content, indent=2) + "\n", "utf-8")


def _read(path: PathLike) -> Any:
    content = read_stored(path, "settings", "Pass a file that `spacy-msa tune` wrote.")
    check_format(content, FORMAT, VERSION, path)
    return content.get("spaces")
