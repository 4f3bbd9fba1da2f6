import json
import re
import shlex
from argparse import ArgumentParser
from pathlib import Path

import pytest

from spacy_msa.cli import fit

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_the_python_examples_run(page, capsys, folder_with_examples):
    namespace = {"__name__": "example"}
    for block in blocks(page, "python"):
        exec(block, namespace)
    printed = capsys.readouterr().out
    for shown in blocks(page, "output"):
        assert shown in printed


@pytest.mark.parametrize("name", ["README.md", "docs/tutorial.md"])
def test_the_commands_run_and_print_what_is_shown(name, cli, folder_with_examples):
    page, printed = ROOT / name, ""
    lines = "".join(blocks(page, "sh")).splitlines()
    commands = [shlex.split(line, comments=True) for line in lines if line.startswith("spacy-msa")]
    assert commands
    for _, *arguments in commands:
        result = cli(*arguments)
        assert result.returncode == 0, result.stderr
        printed += result.stdout + result.stderr
    for shown in blocks(page, "text"):
        assert shown in printed


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{name}#{anchor}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_table_has_its_script(page):
    for name in re.findall(r"<!-- benchmark: (\w+) -->\n", page.read_text("utf-8")):
        assert (ROOT / "benchmarks" / f"{name}.py").is_file()


def test_the_refit_command_asks_for_all_that_the_bundled_weights_hold():
    lines = "".join(blocks(ROOT / "docs/development.md", "sh")).splitlines()
    (command,) = (shlex.split(line)[2:] for line in lines if line.startswith("spacy-msa fit"))
    fit.add_arguments(parser := ArgumentParser())
    args = parser.parse_args(command)
    bundled = json.loads((ROOT / args.output).read_bytes())
    assert args.spaces == bundled["spaces"]
    assert bool(args.encoder) == bool(bundled["encoder"])
