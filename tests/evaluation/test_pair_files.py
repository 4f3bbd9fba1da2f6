import csv
import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from spacy_msa.errors import InputError, SettingError
from spacy_msa.evaluation.datasets import load_pairs

LEFT, RIGHT, RATINGS = ["a cat", "a dog", "rain"], ["one cat", "a bus", "sun"], [4.5, 0, 1]
ROWS = list(zip(LEFT, RIGHT, RATINGS, strict=True))
TAGS = "a/O/DT/B-NP/O cat/O/NN/I-NP/O\ta/O/DT/B-NP/O"


def lines(pattern):
    return "".join(pattern.format(*row, n=n) + "\n" for n, row in enumerate(ROWS))


@pytest.fixture
def file(tmp_path):
    def write(content, name="pairs.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.mark.parametrize(
    "content",
    [
        "text1,text2,rating\n" + lines("{},{},{}"),
        "\ufeffSentence A;Sentence B;Gold Score\r\n" + lines("{};{};{}\r").replace(".", ","),
        "My pairs\n\nid,text1,text2,rating\n" + lines("{n},{},{},{}\n,,,"),
        "Ours,,\ntweet,headline,closeness\n" + lines("{},{},{}"),
        "qid1,qid2,question1,question2,note,score\n" + lines("{n},{n},{},{},ok,{}"),
        "text_b,text_a,note,rating\n" + lines("{1},{0},ok,{2}"),
        lines("{2}\t{0}\t{1}"),
        lines("{}|{}|{}"),
        lines("{};{};{}").replace(".", ","),
        lines("main-news\theadlines\t2014\t000{n}\t{2}\t{0}\t{1}"),
        lines('{{"left": "{}", "right": "{}", "similarity": {}}}'),
        json.dumps([{"a": a, "b": b, "rating": str(rating)} for a, b, rating in ROWS], indent=1),
        gzip.compress(lines("{},{},{}").encode()),
    ],
)
def test_every_layout_gives_the_same_pairs(file, content):
    pairs = load_pairs(file(content))
    assert (pairs.left, pairs.right, list(pairs.ratings)) == (LEFT, RIGHT, RATINGS)
    assert pairs.scale == (0, 5)
    assert pairs.labels is None


def test_workbook(tmp_path):
    book = Workbook()
    for row in [("Ratings",), ("text1", "text2", "rating"), *ROWS]:
        book.active.append(row)
    book.save(tmp_path / "pairs.xlsx")
    assert list(load_pairs(tmp_path / "pairs.xlsx").ratings) == RATINGS


texts = st.text(st.characters(categories=("L", "P", "Zs"), include_characters="\n\t"), max_size=20)


@given(st.lists(st.tuples(texts, texts, st.floats(0, 5)), min_size=1, max_size=5))
def test_any_quoted_text_comes_back(tmp_path_factory, rows):
    rows = [(f"x{a}x", f"x{b}x", rating) for a, b, rating in rows]
    path = tmp_path_factory.getbasetemp() / "any.csv"
    with path.open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows([("text1", "text2", "rating"), *rows])
    pairs = load_pairs(path)
    assert list(zip(pairs.left, pairs.right, pairs.ratings, strict=True)) == rows


def test_a_quotation_may_span_both_texts_of_unquoted_tsv(file):
    pairs = load_pairs(file('1\ta b\tc d\n2\t"Oh, good!\tYou are bad!"\n', "pairs.tsv"))
    assert (pairs.left[1], pairs.right[1]) == ('"Oh, good!', 'You are bad!"')


def test_word_pairs_lose_their_parts_of_speech(file):
    pairs = load_pairs(file("word1 word2 score\nsun-n shine-v 40.0\nred-j car-n 7.0\n", "men.dev"))
    assert (pairs.left, pairs.right) == (["sun", "red"], ["shine", "car"])


def test_columns_by_name_or_number(file):
    path = file("topic,x,y,z,first,second\n" + lines("t{n},{0},{1},other,{2},1"))
    pairs = load_pairs(
        path, text_columns=["X", "3"], rating_column="first", group_column="topic", scale=(0, 10)
    )
    assert (pairs.left, pairs.right, pairs.groups) == (LEFT, RIGHT, ["t0", "t1", "t2"])
    assert list(pairs.unit_ratings) == [0.45, 0, 0.1]


def test_yes_and_no_are_labels(file):
    pairs = load_pairs(file("text1,text2,label\na,b,Yes\nc,d,FALSE\ne,f,1\n"))
    assert list(pairs.labels) == [1, 0, 1]


@pytest.mark.parametrize(
    ("cells", "ratings"), [(["(3, 2)", "(2, 3)", "(1, 4)"], [3, 2, 1]), ("432", [4, 3, 2])]
)
def test_pit_votes_and_expert_ratings(file, cells, ratings):
    content = "".join(f"7\tCats\ta cat\tthe cat\t{cell}\t{TAGS}\n" for cell in cells)
    pairs = load_pairs(file(content, "pit.data"))
    assert (list(pairs.ratings), list(pairs.labels)) == (ratings, [1, -1, 0])
    assert (pairs.left[0], pairs.groups[0], pairs.scale) == ("a cat", "Cats", (0, 5))


def test_pit_test_set_with_its_labels_apart(file, tmp_path):
    file("true\t0.8000\n----\t0.6000\nfalse\t0.4000\n" * 324, "test.label")
    file(f"7\tCats\ta cat\tthe cat\t{TAGS}\n" * 972, "test.data")
    pairs = load_pairs("pit2015-test", data_dir=tmp_path)
    assert (list(pairs.ratings[:3]), list(pairs.labels[:3])) == ([4, 3, 2], [1, -1, 0])
    assert (pairs.name, pairs.report_only) == ("pit2015-test", True)


def test_either_file_of_a_two_file_set_finds_the_other(file):
    texts = file(lines("{}\t{}"), "STS.input.x.txt")
    for path in (texts, file("4.5\n\n1\n\n", "STS.gs.x.txt")):
        pairs = load_pairs(path)
        assert (pairs.left, list(pairs.ratings), pairs.unrated) == (["a cat", "rain"], [4.5, 1], 1)


def test_a_matrix_rates_every_pair_of_lines(file):
    matrix = file("1 .2 .3\n0 1 .4\n0 0 1\n", "matrix.txt")
    pairs = load_pairs(file("£1\ntwo\nthree\n".encode("latin-1"), "lee.cor"), ratings=matrix)
    assert (pairs.left, pairs.right) == (["£1", "£1", "two"], ["two", "three", "three"])
    assert list(pairs.ratings) == [0.2, 0.3, 0.4]


def test_own_scores_stay_with_their_pairs_when_ratings_are_blank(file):
    path = file("text1,text2,rating,score\na,b,1,.1\nc,d,NA,\ne,f,3,.3\n")
    pairs = load_pairs(path, scores=["score", file("bert\n7\n8\n9\n", "bert.txt")])
    assert {name: list(scores) for name, scores in pairs.scores.items()} == {
        "score": [0.1, 0.3],
        "bert.txt": [7, 9],
    }


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "no rows"),
        ("text1,text2,rating\n", {}, "no rows"),
        ("text1,text2,rating\na,b,\nc,d,\n", {}, "Every rating .* is blank"),
        ("text1,text2,rating\na,b,1\nc,d,high\n", {}, "line 3: 'high' is not a number"),
        ("#DIV/0!\tcar\tbus\n1\tc\td\n2\te\tf\n", {}, "line 1: '#DIV/0!' is not a number"),
        ("text1,text2,rating\na,b,1\nc,d,inf\n", {}, "line 3: 'inf' is not a number"),
        ("text1,text2,rating\na,b,1\nc, too,d,2\n", {}, "line 3: The row has 4 cells"),
        ("text1,text2,rating\na,,1\n", {}, "line 2: .* missing"),
        (f"text1,text2,rating\na,{'b' * 100_001},1\n", {}, "line 2: .* limit"),
        ("text1,text2\na,b\n", {}, "no ratings"),
        ("text1,text2,rating,score\na,b,1,2\n", {}, "rating, score. Choose one"),
        ("x,y,z,rating\na,b,c,1\n", {}, "--text-columns"),
        ("text1,text2,rating\na,b,1\n", {"rating_column": "gold"}, "no column 'gold'"),
        ("text1,text2,rating\na,b,6\n", {"scale": (0, 5)}, "outside the scale"),
        ("text1,text2,rating\na,b,1\n", {"scale": (5, 0)}, "lowest rating first"),
        ("text1,text2,rating,s\na,b,1,\n", {"scores": ["s"]}, "no score for the pair on line 2"),
        ('{"a": "x", "b": "y", "rating": 1}\n[1]\n', {}, "line 2: This is not a JSON object"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_faults_are_named(file, content, options, message):
    with pytest.raises((InputError, SettingError), match=message):
        load_pairs(file(content), **options)


@pytest.mark.parametrize("ratings", ["1\n2\n", "1\n2\n3\n4\n"])
def test_a_ratings_file_of_the_wrong_length(file, ratings):
    with pytest.raises(InputError, match=r"has [24] values, and .* has 3 pairs"):
        load_pairs(file(lines("{}\t{}")), ratings=file(ratings, "gold.txt"))
