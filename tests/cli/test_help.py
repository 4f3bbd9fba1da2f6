import pytest

from spacy_msa.cli.main import COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_the_everyday_options_come_first(cli, command):
    usage, _, rest = cli(command, "--help").stdout.partition("\n\n")
    assert "[options]" in usage and len(usage) < 200
    titles = [line for line in rest.splitlines() if line.endswith(":") and line[0] != " "]
    rare = [title for title in titles if title.startswith(("wording", "other ", "reading", "MSA"))]
    assert titles[len(titles) - len(rare) :] == rare
