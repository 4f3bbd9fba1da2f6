import csv

import pandas
import pytest
from mlxtend.frequent_patterns import apriori, association_rules

from spacy_msa import build_space
from spacy_msa.concepts.catalogue import MAX_SEE_ALSO
from spacy_msa.errors import InputError


def exported(space, path):
    space.export_rules(path)
    with path.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file, delimiter="\t")
    return {(a, b): (int(support), float(confidence)) for a, b, support, confidence in rows}


def test_the_rules_are_those_that_apriori_finds(corpus, tmp_path):
    lists = [{record["title"], *record["see_also"]} for record in corpus.records]
    baskets = pandas.DataFrame([dict.fromkeys(t, 1) for t in lists if len(t) > 1]).notna()
    sets = apriori(baskets, min_support=0.5 / len(baskets), max_len=2, use_colnames=True)
    expected = association_rules(sets, len(baskets), min_threshold=0)
    found = exported(corpus.space, tmp_path / "rules.tsv")
    assert len(found) == len(expected) > 500
    for rule in expected.itertuples():
        figures = (rule.support * len(baskets), rule.confidence)
        assert found[*rule.antecedents, *rule.consequents] == pytest.approx(figures)


def test_a_huge_list_is_capped(write, tmp_path):
    record = {"title": "Index", "text": "all", "see_also": [f"T{n}" for n in range(5000)]}
    assert len(build_space(write([record]), output=tmp_path / "space")) == MAX_SEE_ALSO + 1


def test_exported_rules_read_back_the_same(corpus, tmp_path):
    rules = exported(corpus.space, tmp_path / "rules.tsv")
    space = build_space(corpus.file, output=tmp_path / "space", rules=tmp_path / "rules.tsv")
    assert exported(space, tmp_path / "again.tsv") == rules
    weights = [
        {c.title: c.weight for c in each.concepts("w3 w50", shrinkage=2, min_transactions=2)}
        for each in (space, corpus.space)
    ]
    assert weights[0] == weights[1]


def test_titles_stay_text_in_a_spreadsheet(write, tmp_path):
    file = write([{"title": "=SUM(A1)", "text": "sum", "see_also": ['"Hi", he said']}])
    rules = exported(build_space(file, output=tmp_path / "a"), tmp_path / "rules.tsv")
    assert ("'=SUM(A1)", '"Hi", he said') in rules
    space = build_space(file, output=tmp_path / "b", rules=tmp_path / "rules.tsv")
    assert [concept.title for concept in space.concepts("sum")] == ["=SUM(A1)", '"Hi", he said']


@pytest.mark.parametrize(
    ("table", "share"),
    [
        ("antecedent\tconsequent\nTide\tSurfing\nTide\tSurfing\n", 1),
        ("My rules\n\nAntecedent;Consequent;Confidence\nTide;Surfing;0,25\n;;\n", 0.25),
        ("confidence,consequent,antecedent,support\n25%,Surfing,Tide,2\n", 0.25),
    ],
)
def test_a_users_rules_replace_those_of_a_space(sky, tmp_path, table, share):
    (tmp_path / "rules.csv").write_text(table)
    space = build_space(sky.path, output=tmp_path / "space", rules=tmp_path / "rules.csv")
    tide, surfing = space.concepts("sea", damping=1)
    assert (surfing.title, surfing.via) == ("Surfing", "Tide")
    assert surfing.weight == pytest.approx(tide.weight * share)
    assert space.fingerprint != sky.fingerprint


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Tide\t\t1\t1", "line 2.*two titles"),
        ("Tide\tSun\t0.02\t1", "line 2.*support"),
        ("Tide\tSun\t1\t1.5", "line 2.*confidence"),
        ("Tide\tSun\t1\t", "line 2.*confidence"),
        ("Tide\tSun\t1\tnan", "line 2.*confidence"),
    ],
)
def test_a_wrong_rule_is_named(glossary, tmp_path, row, message):
    (tmp_path / "rules.tsv").write_text(f"antecedent\tconsequent\tsupport\tconfidence\n{row}\n")
    with pytest.raises(InputError, match=message):
        build_space(glossary, output=tmp_path / "space", rules=tmp_path / "rules.tsv")


def test_rules_that_match_no_article_get_a_warning(glossary, tmp_path, caplog):
    (tmp_path / "rules.tsv").write_text("antecedent\tconsequent\ntide\tsun\n")
    build_space(glossary, output=tmp_path / "space", rules=tmp_path / "rules.tsv")
    assert "letter case" in caplog.text
