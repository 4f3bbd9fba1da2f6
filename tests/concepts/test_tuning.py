import json

import numpy as np
import pytest

from spacy_msa import load_measure


@pytest.fixture
def rated(corpus, tmp_path):
    """Pairs rated by MSA itself, with parameters far from the defaults."""
    texts = [" ".join(words) for words in corpus.queries[:14]]
    left, right = zip(*[(a, b) for a in texts for b in texts if a <= b], strict=True)
    hidden = {"saturation": 0.7, "expand": False, "idf_power": 3}
    ratings = load_measure("msa", spaces=[corpus.space], **hidden).score_pairs(left, right)
    rows = [f"{a}\t{b}\t{r:.6f}\n" for a, b, r in zip(left, right, ratings, strict=True)]
    (tmp_path / "pairs.tsv").write_text("".join(["text1\ttext2\tscore\n", *rows]))
    return tmp_path / "pairs.tsv", left, right, ratings


def test_tuning_writes_settings_that_score_as_reported(corpus, rated, cli, tmp_path):
    file, left, right, ratings = rated
    path = tmp_path / "settings.json"
    result = cli("tune", file, "-o", path, "--space", corpus.space.path, "--merge", "max")
    measures = [load_measure("msa", spaces=[corpus.space], settings=s) for s in (None, path)]
    before, after = (np.corrcoef(m.score_pairs(left, right), ratings)[0, 1] for m in measures)
    assert after > max(before + 0.02, 0.99)
    assert f"tuned                Pearson {after:.3f}" in result.stdout
    assert "plain search" in result.stdout
    assert json.loads(path.read_text())["spaces"]["random"]["saturation"] < 1


def test_given_parameters_stay_fixed(corpus, rated, cli, tmp_path):
    path = tmp_path / "settings.json"
    fixed = ["--no-expand", "--idf-power", 0.1, "--max-title-words", "none"]
    cli("tune", rated[0], "-o", path, "--space", corpus.space.path, *fixed)
    tuned = json.loads(path.read_text())["spaces"]["random"]
    assert (tuned["expand"], tuned["idf_power"], tuned["max_title_words"]) == (False, 0.1, None)


def test_too_few_pairs_are_refused(cli, tmp_path):
    (tmp_path / "few.tsv").write_text("".join(f"cat\tdog {n}x\t{n}\n" for n in range(5)))
    assert "at least 20" in cli("tune", tmp_path / "few.tsv", "-o", tmp_path / "s.json").stderr
    assert not (tmp_path / "s.json").exists()
