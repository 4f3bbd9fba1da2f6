"""Find spaces by name or path."""

import os
import re
from pathlib import Path

from spacy_msa.concepts.folder import FORMAT, MANIFEST
from spacy_msa.data_folder import data_folder
from spacy_msa.errors import SettingError, StorageError
from spacy_msa.storage import PathLike, resource

BUNDLED = {"wordnet": resource("compiled", "wordnet").resolve()}
NAME = re.compile(r"\w[\w.-]*")


def named_spaces() -> dict[str, Path]:
    """The bundled space and those in the data folder."""
    manifests = sorted(data_folder("spaces").glob(f"*/{MANIFEST}"))
    return BUNDLED | {m.parent.name: m.parent for m in manifests if m.parent.name not in BUNDLED}


def locate(space: PathLike) -> Path:
    """The folder of a space. A name wins over a folder called the same: write ./NAME for that."""
    if not isinstance(space, str | os.PathLike):
        raise SettingError(f"{space!r} is not a concept space. Pass its name or its folder.")
    if space in BUNDLED:
        return BUNDLED[str(space)]
    places = [Path(space).expanduser()]
    if isinstance(space, str) and NAME.fullmatch(space):
        places.insert(0, data_folder("spaces", space))
    for place in places:
        if (place / MANIFEST).is_file():
            return place.resolve()
    fault = f"has no {MANIFEST}" if places[-1].is_dir() else "is neither a name nor a folder"
    raise StorageError(
        f"There is no concept space at '{space}': it {fault}. Use one of "
        f"{', '.join(named_spaces())}, or make one with `spacy-msa build`."
    )


def check_replaceable(path: Path) -> None:
    """Refuse to write a space over anything but an empty folder or another space."""
    if not path.exists() or (path.is_dir() and not any(path.iterdir())):
        return
    manifest = path / MANIFEST
    if not (manifest.is_file() and FORMAT.encode() in manifest.read_bytes()):
        raise StorageError(
            f"{path} exists and is not a concept space, so it was left alone. "
            "Choose another folder, or remove it first."
        )
