"""NOTICE and the package's metadata account for all the data that is installed."""

import re
from configparser import ConfigParser
from pathlib import Path

from spacy_msa.io.storage import resource

ROOT = Path(__file__).parent.parent
NOTICE = (ROOT / "NOTICE").read_text("utf-8")
NAMED = {
    name
    for names in re.findall(r"^    Files: ((?:.*,\n)*.*)", NOTICE, re.M)
    for name in names.replace(",", " ").split()
}


def test_the_notice_names_all_bundled_data_and_nothing_else():
    paths = [*resource().iterdir(), *resource("compiled").iterdir()]
    data = {
        path.relative_to(resource()).as_posix()
        for path in paths
        if path.suffix != ".py" and path.name not in ("compiled", "compilers", "__pycache__")
    }
    assert data == NAMED


def test_the_metadata_has_every_licence_in_the_notice():
    (config := ConfigParser()).read(ROOT / "setup.cfg", "utf-8")
    stated = " AND ".join(re.findall(r"^    Licence: (.*)", NOTICE, re.M))
    assert {*config["metadata"]["license_expression"].split(" AND ")} == {*stated.split(" AND ")}
