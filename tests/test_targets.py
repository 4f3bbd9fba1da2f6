import pytest

PAIRS = "a,b,rating\n" + "".join(f"bus {n} is late,bus {n % 3} broke,{n % 5}\n" for n in range(30))


@pytest.mark.parametrize(
    "command",
    [
        "fit mine.csv -o mine.csv",
        "tune mine.csv -o ./mine.csv",
        "evaluate mine.csv -o mine.csv",
        "evaluate pairs.csv --scores mine.csv -o mine.csv",
        "dedup pairs.csv --text-column a --against mine.csv -o mine.csv",
        "dedup m*.csv --text-column a --review mine.csv",
        "cluster m*.csv --text-column a --save mine.csv",
    ],
)
def test_a_result_never_replaces_an_input_of_another_kind(cli, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("mine.csv", "pairs.csv"):
        (tmp_path / name).write_text(PAIRS)
    result = cli(*command.split())
    assert result.returncode == 1
    assert "already in use" in result.stderr
    assert (tmp_path / "mine.csv").read_text() == PAIRS
