"""Find spaces by name or path, and choose where a new one goes."""

import os
import re
from pathlib import Path

from spacy_msa.concepts.folder import ARRAYS, LUCENE, MANIFEST, NOTICE
from spacy_msa.errors import SettingError, StorageError
from spacy_msa.io.data_folder import data_folder
from spacy_msa.io.storage import PathLike, resource

DEFAULT_SPACES = "wordnet", "wikinames"
BUNDLED = {name: resource("compiled", name).resolve() for name in DEFAULT_SPACES}
_NAME = re.compile(r"\w[\w.-]{0,99}")


def named_spaces() -> dict[str, Path]:
    """The bundled spaces and those in the data folder."""
    folders = [path.parent for path in sorted(data_folder("spaces").glob(f"*/{MANIFEST}"))]
    return BUNDLED | {folder.name: folder for folder in folders if folder.name not in BUNDLED}


def find(space: PathLike) -> Path | None:
    """A name wins over a folder that is called the same: write ./NAME for that."""
    if space in BUNDLED:
        return BUNDLED[str(space)]
    places = [Path(space).expanduser()]
    if isinstance(space, str) and _NAME.fullmatch(space):
        places.insert(0, data_folder("spaces", space))
    return next((place.resolve() for place in places if (place / MANIFEST).is_file()), None)


def locate(space: PathLike) -> Path:
    if not isinstance(space, str | os.PathLike):
        raise SettingError(f"{space!r} is not a concept space. Pass its name or its folder.")
    if folder := find(space):
        return folder
    fault = f"has no {MANIFEST}" if Path(space).is_dir() else "is neither a name nor a folder"
    raise StorageError(
        f"There is no concept space at '{space}': it {fault}. Use one of "
        f"{', '.join(named_spaces())}, or make one with `spacy-msa build`."
    )


def destination(name: str | None, output: PathLike | None) -> tuple[str, Path]:
    """The name and the folder of a new space. Each defaults to what the other implies."""
    if name is not None and not _NAME.fullmatch(name):
        raise SettingError(f"{name!r} cannot name a space. Use letters, digits, '.', '-' and '_'.")
    if output is not None:
        folder = Path(output).expanduser().resolve()
    elif name is None:
        raise SettingError("Say where the space goes: -o DIR, or --name NAME for the data folder.")
    elif name in BUNDLED:
        raise SettingError(f"{name!r} is a bundled space. Choose another name.")
    else:
        folder = data_folder("spaces", name).resolve()
    check_replaceable(folder)
    return name or folder.name, folder


def check_replaceable(path: Path) -> None:
    """Refuse to write a space over anything but an empty folder or a space, damaged or not."""
    if not path.exists():
        return
    arrays = {f"{name}.npy" for name in ARRAYS}
    found = {part.name for part in path.iterdir()} if path.is_dir() else {path.name}
    foreign = found - {MANIFEST, LUCENE, NOTICE, ".DS_Store", *arrays}
    if foreign or (found and not found & arrays):
        raise StorageError(
            f"{path} was left alone, since {min(foreign or found)} there is no part of a concept "
            "space. Choose another folder, or move that away."
        )
