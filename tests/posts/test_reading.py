import bz2
import gzip
import io
import json
import lzma
import re
import tracemalloc
import zipfile
from datetime import UTC, datetime

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_msa import SpacyMsaError, read_posts
from spacy_msa.io.files import zstd
from spacy_msa.limits import MAX_RECORD_BYTES, MAX_RECORD_DEPTH

ID = "1169246717864136705"
POSTS = [(ID, 'Café, "shut"'), ("007", "open")]
CSV = f'id,text\n{ID},"Café, ""shut"""\n007,open\n'
RECORDS = [{"id": id, "text": text} for id, text in POSTS]


def read(path, **options):
    return [(post.id, post.text) for post in read_posts(path, **options)]


def texts(path, **options):
    return [post.text for post in read_posts(path, **options)]


def zipped(**members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


SAME_POSTS = {
    "plain.csv": CSV,
    "windows.csv": "\ufeff" + CSV.replace("\n", "\r\n"),
    "mac.csv": CSV.replace("\n", "\r"),
    "title.csv": "Export, March\n\n" + CSV + ",\n\n",
    "hint.csv": f'sep=;\nID;Text;\n{ID};"Café, ""shut""";\n007;open;\n',
    "padded.csv": f'tweet id, Tweet Text\n\'{ID}\', "Café, ""shut"""\n="007", open\n',
    "joined.csv": CSV.replace("007", "\ufeffid,text\n007"),
    "raw.tsv": f'id\ttext\n{ID}\tCafé, "shut"\n007\topen',
    "pipes.txt": f'Post_ID|Content\n{ID}|Café, "shut"\n007|open',
    "headerless.txt": f'{ID}\tCafé, "shut"\n007\topen',
    "a.csv.gz": gzip.compress(CSV.encode()),
    "a.CSV.BZ2": bz2.compress(CSV.encode()),
    "a.csv.zst": zstd.compress(CSV[:20].encode()) + zstd.compress(CSV[20:].encode()),
    "no-ending": lzma.compress(CSV.encode()),
    "a.zip": zipped(**{"a.csv": CSV, "__MACOSX/._a.csv": ""}),
    "lines.jsonl": RECORDS,
    "lines.json": RECORDS,
    "lines.txt": RECORDS,
    "array.json": json.dumps(RECORDS, indent=2),
    "array.jsonl": json.dumps(RECORDS),
    "joined.json": "".join(json.dumps(record, indent=2) for record in RECORDS),
    "wrapped.json": json.dumps({"message": "ok", "data": RECORDS}),
    "a.xlsx": workbook(
        Notes=[["About"]],
        Posts=[["Export"], [], [None, "ID", "Text"], *[[None, *p] for p in POSTS]],
    ),
}


@pytest.mark.parametrize("name", SAME_POSTS)
def test_the_same_posts_however_they_are_saved(saved, name):
    assert read(saved(name, SAME_POSTS[name])) == POSTS


def test_parquet_keeps_its_types(tmp_path):
    time = datetime(2024, 1, 31, tzinfo=UTC)
    table = pyarrow.table({"id": [int(ID)], "text": ["a"], "created_at": [time], "tags": [["x"]]})
    pyarrow.parquet.write_table(table, tmp_path / "a.parquet")
    [post] = read_posts(tmp_path / "a.parquet")
    assert (post.id, post.text, post.time, post.record["tags"]) == (ID, "a", time, ["x"])


def test_posts_without_ids_are_numbered_across_files(saved, tmp_path):
    saved("a.txt", "[BREAKING] one\n\n{two}\n")
    saved("b.txt", '"three", she said\n')
    expected = [("0", "[BREAKING] one"), ("1", "{two}"), ("2", '"three", she said')]
    assert read(tmp_path / "*.txt") == expected


@pytest.mark.parametrize("id", [2**53 + 1, 2**64 + 1, -(2**63) - 1, 10**30, "1e5", " 007 "])
def test_ids_stay_exact(saved, id):
    assert read(saved("a.jsonl", [{"id": id, "text": "a"}])) == [(str(id), "a")]


def test_an_id_that_a_spreadsheet_rounded_is_reported(saved, caplog):
    path = saved("a.csv", "id,text\n1.16925E+18,a\n")
    assert read(path) == [("1.16925E+18", "a")]
    assert "rounded" in caplog.text
    assert read(path, id_column="") == [("0", "a")]


def test_columns_by_option(saved):
    nested = saved("a.jsonl", [{"n": 5, "text": "no", "note": {"words": "yes"}}])
    assert read(nested, text_column="note.words", id_column="N") == [("5", "yes")]
    headerless = saved("a.tsv", "sport\ta, b\nnews\ttext\n")
    assert texts(headerless, columns=["label", "text"]) == ["a, b", "text"]
    assert texts(saved("a.csv", "n~text\n1~a,b\n"), separator="~") == ["a,b"]


def test_a_post_that_was_stored_as_a_formula_is_recovered(saved):
    posts = ["a", "=D so happy", "b", "=] me too"]
    assert texts(saved("a.xlsx", workbook(Posts=[["text"], *zip(posts)]))) == posts


def test_a_formula_gives_its_saved_value(saved):
    with zipfile.ZipFile(io.BytesIO(workbook(Posts=[["text"], ["=1+1"]]))) as book:
        files = {
            name: re.sub(rb"<v ?/>|<v></v>", b"<v>2</v>", book.read(name))
            for name in book.namelist()
        }
    assert texts(saved("a.xlsx", zipped(**files))) == ["2"]


def test_a_short_row_is_reported(saved, caplog):
    assert texts(saved("a.csv", "text,label\na\n")) == ["a"]
    assert "line 2: The row has 1 cell," in caplog.text


def test_a_text_file_that_may_be_a_table_is_reported(saved, caplog):
    assert texts(saved("a.txt", "3\ta post\n")) == ["3\ta post"]
    assert "--columns" in caplog.text


def test_no_column_is_lost_to_a_blank_or_repeated_name(saved):
    [post] = read_posts(saved("a.csv", ",text,tag,tag\n1,a,x,y\n"))
    assert post.record == {"column_1": "1", "text": "a", "tag": "x", "tag_4": "y"}


def test_the_longer_of_text_and_full_text_is_taken(saved):
    path = saved("a.csv", "text,full_text\nshort,\ncut…,cut no more\n")
    assert texts(path) == ["short", "cut no more"]


def test_a_field_named_like_a_wrapper_does_not_hide_the_post(saved):
    record = {"content": "a", "data": {"text": "b"}, "did": "x", "kind": "y"}
    assert texts(saved("a.jsonl", [record])) == ["a"]


def test_quotes_in_a_table_without_quoting_belong_to_the_post(saved):
    posts = ['"Safe" he said', '"never closed', 'five feet six"', "last"]
    table = "id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(posts))
    assert texts(saved("a.tsv", table)) == posts
    assert texts(saved("b.tsv", 'id\ttext\n1\t"two\nlines"\n')) == ["two\nlines"]


def test_a_separator_in_the_only_or_last_column(saved):
    assert texts(saved("a.csv", "text\nyes, really\n")) == ["yes, really"]
    assert texts(saved("a.txt", f"{ID}|2024-01-31|News | BBC\n")) == ["News | BBC"]


def test_another_sheet_of_posts_is_reported_and_can_be_chosen(saved, caplog):
    path = saved("a.xlsx", workbook(May=[["text"], [2024]], June=[["text"], ["b"]]))
    assert texts(path) == ["2024"]
    assert "'June'" in caplog.text
    assert texts(path, sheet="june") == ["b"]


def nested(depth):
    deep = '{"text": "b", "more": ' + "[" * depth + '"]\\""' + "]" * depth + "}"
    return ['{"text": "a"}', deep, '{"text": "c"}']


@pytest.mark.parametrize("output", ["b.jsonl", "b.csv"])
def test_a_record_at_the_limit_of_depth_is_written(saved, cli, tmp_path, output):
    path = saved("a.jsonl", "\n".join(nested(MAX_RECORD_DEPTH - 1)))
    assert cli("dedup", path, "-o", tmp_path / output).returncode == 0
    assert texts(tmp_path / output) == ["a", "b", "c"]


BROKEN_SECOND_RECORD = {
    "syntax.jsonl": ('{"text": "a"}\n{"text": "b\n{"text": "c"}', "line 2: .*not valid JSON"),
    "number.jsonl": ([{"text": "a"}, {"text": 5}, {"text": "c"}], "line 2: .*not a string"),
    "list.jsonl": ([{"text": "a"}, ["1", "b"], {"text": "c"}], "line 2: .*not a JSON object"),
    "field.jsonl": ([{"text": "a"}, {"words": "b"}, {"text": "c"}], "line 2: .*words"),
    "deep.jsonl": ('{"text": "a"}\n' + "[" * 9999 + '\n{"text": "c"}', "line 2: .*JSON"),
    "nested.jsonl": ("\n".join(nested(600)), "line 2: .*nested"),
    "nested.json": ("[" + ",\n".join(nested(600)) + "]", "line 2: .*nested"),
    "deeper.json": ("[" + ",\n".join(nested(5000)) + "]", "line 2: .*nested"),
    "long.txt": ("a\n" + "b" * 100_001 + "\nc", "line 2: .*limit is 100,000"),
    "item.json": ('[\n"a",\n\n5,\n"c"]', "line 4: .*not a JSON object"),
    "wide.csv": ("id,text\n1,a\n2,b,b\n3,c", "line 3: .*3 cells"),
    "quote.csv": ('id,text\n1,a\n2,"b\n3,c', "line 3: .*not closed"),
}


@pytest.mark.parametrize("name", BROKEN_SECOND_RECORD)
def test_a_broken_record_stops_the_run_or_is_counted(saved, caplog, name):
    content, cause = BROKEN_SECOND_RECORD[name]
    with pytest.raises(SpacyMsaError, match=f"{name}, {cause}"):
        read(saved(name, content))
    assert texts(saved(name, content), skip_bad=True) == ["a", "c"]
    assert "Skipped 1 broken record." in caplog.text


UNREADABLE = {
    "empty.jsonl": ("\n", "empty"),
    "empty.json": ("", "empty"),
    "header.csv": ("id,text\n", "empty"),
    "unknown.csv": ("n,Inhalt\n1,a\n", "n, Inhalt.*--text-column"),
    "value-like-a-name.csv": ("kind,Inhalt\nreply,a\ncomment,b\npost,c\n", "kind, Inhalt"),
    "title.txt": ("Export\nid,text\n1,a\n", "line 2: .*--format csv"),
    "cut.json": ('[\n{"text": "a"},\n{"text": "b"}', "line 3: .*not valid JSON"),
    "cut.jsonl.gz": (gzip.compress(b'{"text": "a"}\n' * 99)[:-9], "cut short"),
    "cut.jsonl.zst": (zstd.compress(b'{"text": "a"}\n' * 99)[:-4], "cut short"),
    "cut.xlsx": (SAME_POSTS["a.xlsx"][:999], "not a readable xlsx"),
    "cut.parquet": (b"PAR1", "not a readable Parquet"),
    "old.xls": (b"\xd0\xcf\x11\xe0", "Save it as xlsx"),
    "two.zip": (zipped(a="", b=""), "Unzip it"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_gets_its_cause(saved, name):
    content, cause = UNREADABLE[name]
    with pytest.raises(SpacyMsaError, match=cause):
        read(saved(name, content))


def test_a_missing_file_is_refused_before_any_is_read(saved, tmp_path):
    with pytest.raises(SpacyMsaError, match=r"gone\.csv does not exist"):
        read_posts(saved("a.csv", CSV), tmp_path / "gone.csv")


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("a.jsonl", '{"text": "a", "b": "%s"}\n'),
        ("a.json", '[{"text": "a", "b": "%s"}]'),
        ("a.csv", 'text,b\na,"%s"\n'),
    ],
)
def test_the_limit_on_a_record(saved, name, layout):
    assert texts(saved(name, layout % ("x" * (MAX_RECORD_BYTES - 100)))) == ["a"]
    with pytest.raises(SpacyMsaError, match=r"line \d: .*16 MiB"):
        read(saved(name, layout % ("x" * (MAX_RECORD_BYTES + 100))))


@pytest.mark.parametrize(
    "layout",
    [
        '{"chats": {"list": [{"type": "public_channel", "messages": %s, "id": 1}]}}',
        "%s",
        "window.YTD.tweets.part0 = %s",
        '{"@context": [], "orderedItems": %s}',
    ],
)
def test_an_array_on_one_line_may_be_larger_than_a_record(saved, layout):
    records = [{"text": f"é{n}", "padding": "x" * 100_000} for n in range(180)]
    path = saved("a.json", layout % json.dumps(records))
    assert texts(path) == [record["text"] for record in records]


def test_a_large_post_is_not_silently_taken_for_its_comments(saved):
    comments = [{"text": "b" * 50_000}] * 100
    assert texts(saved("a.json", json.dumps([{"text": "a", "comments": comments}]))) == ["a"]
    with pytest.raises(SpacyMsaError, match="JSON Lines"):
        read(saved("a.json", json.dumps([{"comments": comments, "text": "a"}], indent=1)))


@pytest.mark.parametrize("compress", [gzip.compress, zstd.compress])
def test_memory_is_flat_at_ten_times_the_size(saved, compress):
    line = json.dumps({"body": "a" * 2000, "subreddit": "town", "id": "1"}).encode() + b"\n"
    peaks = []
    for count in (3000, 30_000):
        path = saved("dump", compress(line * count))
        tracemalloc.start()
        assert sum(1 for _ in read_posts(path)) == count
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < peaks[0] + 500_000  # Python's free lists may fill meanwhile.


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    name=st.sampled_from(["a.csv", "a.tsv", "a.json", "a.jsonl", "a.txt"]),
    parts=st.lists(
        st.sampled_from([*'{}[]":,;|\t\r\n\0 a1\ufeff', "text", '"text"', ID]), max_size=20
    ),
    skip_bad=st.booleans(),
)
def test_any_file_gives_posts_or_a_message_that_names_it(saved, name, parts, skip_bad):
    try:
        assert read(saved(name, "".join(parts)), skip_bad=skip_bad)
    except SpacyMsaError as error:
        assert name in str(error)
