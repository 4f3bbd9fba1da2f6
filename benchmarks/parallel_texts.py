"""English sentences with their translations. The last HELD_OUT of each set are never fitted on."""

import tarfile
from functools import cache
from pathlib import Path
from zipfile import ZipFile

import langcodes
from defusedxml.ElementTree import fromstring

HELD_OUT = 500

Pairs = list[tuple[str, str]]

_NTREX_NAMES = {"ar": "arb", "zh": "zho-CN"}


def ntrex(data: Path, code: str) -> Pairs:
    files, name = _ntrex(data), _NTREX_NAMES.get(code) or langcodes.Language.get(code).to_alpha3()
    return list(zip(files["eng"], files[name], strict=True)) if name in files else []


def tico(data: Path, code: str) -> Pairs:
    for path in (data / "languages" / "parallel" / "tico19").glob(f"all.en-{code}[.-]*"):
        with ZipFile(path) as archive:
            units = fromstring(archive.read(archive.namelist()[0])).iter("tu")
        return [tuple(side.text or "" for side in unit.iter("seg")) for unit in units]
    return []


def rocs(data: Path, code: str) -> Pairs:
    """Reddit sentences as they were written. None is fitted on."""
    folder = data / "languages" / "parallel" / "rocs-mt"
    paths = folder / "RoCS-MT.src.raw-manseg.en", folder / f"RoCS-MT.ref.{code}"
    if not paths[1].exists():
        return []
    return list(zip(*(_lines(path.read_bytes()) for path in paths), strict=True))


def fitting_pairs(data: Path, code: str) -> Pairs:
    return ntrex(data, code)[:-HELD_OUT] + tico(data, code)[:-HELD_OUT]


@cache
def _ntrex(data: Path) -> dict[str, list[str]]:
    with tarfile.open(data / "languages" / "parallel" / "ntrex.tar.xz") as archive:
        files = (member for member in archive if member.isfile())
        return {f.name.split(".")[-2]: _lines(archive.extractfile(f).read()) for f in files}


def _lines(content: bytes) -> list[str]:
    return [line.decode() for line in content.splitlines()]
