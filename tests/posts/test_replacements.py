import pytest

from spacy_msa.posts.replacements import read_replacements


@pytest.mark.parametrize(
    "header",
    ["short,long", "Before,After", "old,new", "find,replace", "wrong,right", "Abbr,Full form"],
)
def test_a_header_is_no_replacement(tmp_path, header):
    (path := tmp_path / "slang.csv").write_text(f"{header}\ngm,good morning\n")
    assert read_replacements(path) == {"gm": "good morning"}


def test_a_replacement_that_reads_like_a_header_hides_none_above_it(tmp_path):
    (path := tmp_path / "slang.csv").write_text("gm,good morning\nterm,meaning\nb4,before\n")
    assert list(read_replacements(path)) == ["gm", "term", "b4"]
