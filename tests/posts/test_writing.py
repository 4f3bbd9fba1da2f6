import csv
import json
import os
from datetime import datetime

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_msa import Post, SpacyMsaError, read_posts
from spacy_msa.posts.rows import row_of
from spacy_msa.posts.writing import open_output

ID = "1169246717864136705"
FORMULAS = ["=1+1", "+cmd", "-a", "@ann hi", "\t=1", " =1", "'=1"]


def write(path, posts, **options):
    with open_output(path, **options) as output:
        for post in posts:
            output.write(post)
    return path


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.csv", "a.tsv.gz", "a.xlsx"])
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(texts=st.lists(st.text("a1é😀 \"',;|\t\r\n\x1b=@-", min_size=1), min_size=1))
def test_what_is_written_reads_back(tmp_path, name, texts):
    posts = [Post(text, f"{ID}{n}") for n, text in enumerate(texts)]
    again = read_posts(write(tmp_path / name, posts))
    assert [(post.id, post.text) for post in again] == [(post.id, post.text) for post in posts]


def test_json_keeps_lone_surrogates_and_huge_numbers(saved, tmp_path):
    record = {"id": "1", "text": "cut \ud83d", "n": 2**64 + 1}
    path = write(tmp_path / "b.jsonl", read_posts(saved("a.jsonl", [record])))
    assert json.loads(path.read_text()) == record


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.txt"])
def test_a_lone_surrogate_spoils_no_other_format(tmp_path, name):
    [post] = read_posts(write(tmp_path / name, [Post("cut \ud83d", "1")]))
    assert "cut " in post.text


def test_a_field_in_the_way_is_renamed():
    record = {"id": 7, "text": "cut…", "score": 5, "original_score": 4}
    assert row_of(Post("full", "7", record=record), {"score": 0.5}) == {
        "id": "7",
        "text": "full",
        "original_text": "cut…",
        "score": 0.5,
        "original_score": 4,
        "original_original_score": 5,
    }


def test_a_table_has_a_column_for_every_field_of_any_record(tmp_path):
    posts = [Post("a", "1", record={"n": -5}), Post("b", "2", record={"geo": {"name": "é"}})]
    assert table(write(tmp_path / "a.csv", posts)) == [
        ["n", "id", "text", "geo"],
        ["-5", "1", "a", ""],
        ["", "2", "b", '{"name":"é"}'],
    ]


def test_no_csv_cell_can_become_a_formula(tmp_path):
    posts = [Post(text, "1", record={"=sum": "-5"}) for text in FORMULAS]
    header, *rows = table(write(tmp_path / "a.csv", posts))
    assert header[0] == "'=sum"
    assert rows == [["-5", "1", f"'{text}".replace("\t=", "\t'=")] for text in FORMULAS]


def test_a_workbook_stores_posts_and_long_numbers_as_text(tmp_path):
    record = {"quoted": int(ID), "likes": 3, "day": datetime(2024, 1, 31)}
    with open_output(tmp_path / "a.xlsx") as output:
        for text in [*FORMULAS, "#N/A"]:
            output.write(Post(text, ID, record=record))
        output.add_sheet("stories", [{"name": "=1", "size": 2}])
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert list(book["posts"].values)[1:] == [
        (ID, 3, datetime(2024, 1, 31), ID, text) for text in [*FORMULAS, "#N/A"]
    ]
    assert {cell.data_type for cell in (*book["posts"]["E"], *book["stories"]["A"])} == {"s"}


def test_a_post_too_long_for_a_cell_is_refused_rather_than_cut(tmp_path):
    with pytest.raises(SpacyMsaError, match=r"32,767.*\.csv"):
        write(tmp_path / "a.xlsx", [Post("a" * 40_000, "1")])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("record", [{"a": "😀" * 20_000}, {"a": ["b"] * 9000}, {"a" * 40_000: 1}])
def test_a_long_cell_is_refused_as_soon_as_it_comes(tmp_path, record):
    posts = iter([Post("a", "p1", record=record), Post("b", "p2")])
    with pytest.raises(SpacyMsaError, match=r"32,767.*post p1"):
        write(tmp_path / "a.xlsx", posts)
    assert next(posts).id == "p2"


@pytest.mark.parametrize(("name", "append"), [("a.csv", False), ("a.tsv", True), ("a.xlsx", False)])
def test_records_that_each_have_their_own_key_do_not_each_get_a_column(tmp_path, name, append):
    posts = [Post("a", str(n), record={f"key{n}": "b"}) for n in range(300)]
    again = list(read_posts(write(tmp_path / name, posts, append=append)))
    assert len(again[0].record) < 110
    for n, post in enumerate(again):
        fields = post.record | json.loads(post.record["other_fields"] or "{}")
        assert fields[f"key{n}"] == "b"


def test_a_text_file_has_one_line_for_each_post(tmp_path):
    path = write(tmp_path / "a.txt", [Post("two\r\nlines", "1")], text_fields=["text"])
    assert path.read_text() == "two lines\n"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_special_file_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write(pipe, [Post("a", "1")])
    assert os.read(reader, 99) == b'{"id":"1","text":"a"}\n'
    os.close(reader)
    assert pipe.is_fifo()


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv", "a.tsv"])
def test_appending_continues_a_file(tmp_path, name):
    for post in (Post("a", "1"), Post("@b", "2")):
        write(tmp_path / name, [post], append=True)
    assert [post.text for post in read_posts(tmp_path / name)] == ["a", "@b"]


@pytest.mark.parametrize(("last", "kept"), [('{"text": "b', []), ('{"text": "b"}', ["b"])])
def test_appending_removes_only_half_a_record(saved, last, kept):
    path = write(saved("a.jsonl", '{"text": "a"}\n' + last), [Post("c", "3")], append=True)
    assert [post.text for post in read_posts(path)] == ["a", *kept, "c"]


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv", "a.tsv"])
def test_a_file_that_is_cut_at_any_byte_keeps_its_whole_rows_and_goes_on(tmp_path, name):
    posts = [Post("first", "1"), Post('é "two"\r\nlines,\t\n', "2"), Post("next", "3")]
    path = tmp_path / name
    ends = [len(write(path, [post], append=True).read_bytes().rstrip()) for post in posts[:2]]
    content = path.read_bytes()
    for cut in range(content.index(b"\n"), len(content) + 1):
        path.write_bytes(content[:cut])
        *old, new = [(p.id, p.text) for p in read_posts(write(path, posts[2:], append=True))]
        whole = [(post.id, post.text) for post in posts[: sum(cut >= end for end in ends)]]
        assert (old[: len(whole)], new) == (whole, ("3", "next")), cut
        assert len(old) <= len(whole) + (name != "a.jsonl")  # A row cut in its last cell stays.


@pytest.mark.parametrize(("last", "kept"), [("2,b", ["b"]), ("2", []), ('2,"b', [])])
def test_another_programs_table_keeps_a_whole_last_row(saved, last, kept):
    path = write(saved("a.csv", f'id,text\n1,5" nail\n{last}'), [Post("c", "3")], append=True)
    assert [post.text for post in read_posts(path)] == ['5" nail', *kept, "c"]


def test_a_stray_quote_never_costs_the_rows_below_it(saved):
    path = saved("a.tsv", content := 'id\ttext\n1\t"a\n2\tb\n3\tc\n')
    with pytest.raises(SpacyMsaError, match="never closed"):
        write(path, [Post("d", "4")], append=True)
    assert path.read_text() == content


def test_a_table_is_widened_without_a_change_to_its_cells(saved):
    path = saved("a.csv", b'id,text,n\n1,"caf\xe9\n=1",05\n2,short\n')
    write(path, [Post("c", "3", record={"likes": 2})], append=True)
    assert path.read_bytes().split(b"\r\n") == [
        *(b'id,text,n,"likes"', b'1,"caf\xe9\n=1",05,""', b'2,short,,""', b'"3","c","",2', b"")
    ]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_table_in_a_pipe_drops_no_later_field(saved, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.csv")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write(pipe, [Post("a", "1"), Post("b", "2", record={"n": 2}, author="ann")], append=True)
    _, post = read_posts(saved("a.csv", os.read(reader, 999)))
    os.close(reader)
    assert (post.author, post.record["other_fields"]) == ("ann", '{"n":2}')


@pytest.mark.parametrize(("name", "append"), [("a.doc", False), ("a.xlsx", True), ("a.gz", True)])
def test_an_unusable_format_is_refused(tmp_path, name, append):
    with pytest.raises(SpacyMsaError, match=r"\.jsonl"):
        write(tmp_path / name, [], append=append)
