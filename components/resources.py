"""The spaces and files that a config names: copy them, and find them again for a stored Doc."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy_msa.concepts.locations import BUNDLED
from spacy_msa.errors import StorageError
from spacy_msa.io.storage import is_same_place, replacing

if TYPE_CHECKING:
    from spacy_msa.concepts.space import ConceptSpace

FILE_OPTIONS = ("replacements", "settings", "weights", "neural", "encoder", "tagger")

# By fingerprint, for Docs that were made where the space had another path.
_SPACES_IN_USE: dict[str, "ConceptSpace"] = {}


def describe_space(space: "ConceptSpace") -> dict[str, str]:
    """What a Doc needs to find the space again."""
    _SPACES_IN_USE[space.fingerprint] = space
    path = space.location
    return {"name": space.name, "fingerprint": space.fingerprint, "path": path}


def find_space(described: Mapping[str, Any]) -> "ConceptSpace":
    from spacy_msa.concepts.space import ConceptSpace

    for place in (described["path"], described["name"]):
        try:
            space = ConceptSpace.load(place)
        except StorageError:
            continue
        if space.fingerprint == described["fingerprint"]:
            return space
    if described["fingerprint"] in _SPACES_IN_USE:
        return _SPACES_IN_USE[described["fingerprint"]]
    raise StorageError(
        f"This Doc was made with the space {described['name']!r}, and {described['path']} is gone "
        "or has changed. Load a pipeline that has that space, or process the text again."
    )


def copy_resources(config: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """Copy into `folder` what does not come with the package, and give each copy's name."""
    copies: dict[str, Any] = {}
    if config.get("spaces"):
        from spacy_msa.concepts.settings import open_spaces

        copies["spaces"] = []
        for number, (space, _) in enumerate(open_spaces(config["spaces"])):
            name = space.name if space.is_bundled else f"space-{number}"
            copies["spaces"].append(name)
            if not space.is_bundled:
                space.save(folder / name)
    for option in FILE_OPTIONS:
        if isinstance(source := config.get(option), str):
            if option == "encoder" and not Path(source).is_dir():
                continue  # A model's name finds it again.
            copies[option] = option + Path(source).suffix
            if is_same_place(source, folder / copies[option]):
                continue
            with replacing(folder / copies[option]) as draft:
                copy = shutil.copytree if Path(source).is_dir() else shutil.copyfile
                copy(source, draft)
    return copies


def resolve_copies(copies: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """The config's entries that use the copies in `folder`."""
    entries: dict[str, Any] = {k: str(folder / copies[k]) for k in FILE_OPTIONS if k in copies}
    if "spaces" in copies:
        entries["spaces"] = [n if n in BUNDLED else str(folder / n) for n in copies["spaces"]]
    return entries
