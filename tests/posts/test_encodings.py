"""Files as Excel and PowerShell save them, and UTF-8 with a few damaged characters."""

import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from spacy_msa import SpacyMsaError, read_labels, read_posts
from spacy_msa.posts.replacements import read_replacements

TEXTS = ["The bridge is closed", "The café isn’t open – try later", "Water costs £2"]
LAYOUTS = {
    "a.csv": "id,text\r\n" + "".join(f"1,{text}\r\n" for text in TEXTS),
    "a.txt": "\n".join(TEXTS),
    "a.jsonl": "".join(f'{{"text": "{text}"}}\r\n' for text in TEXTS),
    "a.json": "[\n" + ",\n".join(f'"{text}"' for text in TEXTS) + "]",
}
ENCODINGS = {"cp1252": "Windows-1252", "utf-16": "UTF-16"}


def texts(path, **options):
    return [post.text for post in read_posts(path, **options)]


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_another_encoding_is_read_and_named(saved, caplog, name, encoding):
    assert texts(saved(name, LAYOUTS[name].encode(encoding))) == TEXTS
    [notice] = caplog.messages
    assert name in notice and ENCODINGS[encoding].lower() in notice.lower()


def test_utf_16_needs_no_mark(saved):
    assert texts(saved("a.csv", LAYOUTS["a.csv"].encode("utf-16-le"))) == TEXTS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_utf_8_gets_no_notice(saved, caplog, encoding):
    assert texts(saved("a.csv", LAYOUTS["a.csv"].encode(encoding))) == TEXTS
    assert not caplog.text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("before", [(1 << 16) - 4, (1 << 16) - 3, 1 << 20])
def test_the_first_accent_may_come_late_or_between_two_reads(saved, encoding, before):
    content = ("a" * 99 + "\n") * (before // 100) + "\n" * (before % 100) + "café\n"
    assert texts(saved("a.txt", content.encode(encoding)))[-1] == "café"


def test_a_cut_character_costs_only_itself(saved, caplog):
    path = saved("a.txt", "café\nlate ".encode() + "😢".encode()[:3] + " again é\n😢\n".encode())
    assert texts(path) == ["café", "late \ufffd again é", "😢"]
    assert "a.txt, line 2" in caplog.text


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Мост закрыт", "cp1251"),
        ("大桥因洪水关闭", "gbk"),
        ("橋は閉鎖されています", "shift_jis"),
        ("Most jest zamknięty i proszę uważać", "cp1250"),
    ],
)
def test_any_other_encoding_is_refused_and_the_remedy_works(saved, name, text, encoding):
    content = LAYOUTS[name].replace(TEXTS[1], text).replace("£", "")
    path = saved(name, content.encode(encoding))
    with pytest.raises(SpacyMsaError, match="--encoding") as refusal:
        texts(path)
    named = re.search(r"seems to be (\S+),", str(refusal.value))[1]
    assert texts(path, encoding=named)[1] == text


@pytest.mark.parametrize(
    "text", ["How naïve of you", "Zoë said hi", "José", "½ price", "© 2020", "Müller"]
)
def test_one_accent_is_windows_1252(saved, text):
    assert texts(saved("a.txt", text.encode("cp1252"))) == [text]


def test_a_given_encoding_is_used(saved, caplog):
    assert texts(saved("a.txt", "Мост закрыт".encode("cp1251")), encoding="cp1251") == [
        "Мост закрыт"
    ]
    assert not caplog.text


@pytest.mark.parametrize("encoding", ["klingon", "hex"])
def test_an_unknown_encoding_is_refused(saved, encoding):
    with pytest.raises(SpacyMsaError, match="is no encoding"):
        texts(saved("a.txt", "a"), encoding=encoding)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_labels_and_replacements_are_decoded_alike(saved, encoding):
    assert read_replacements(saved("a.csv", "kf,café\n".encode(encoding))) == {"kf": "café"}
    labels = "label,description\nCafé,coffee\nRoads,traffic\n"
    assert read_labels(saved("b.csv", labels.encode(encoding))) == read_labels(
        saved("c.csv", labels)
    )


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_live_stream_gives_each_post_as_it_comes(monkeypatch, encoding):
    reading, writing = os.pipe()
    with (
        os.fdopen(reading) as stdin,
        ThreadPoolExecutor() as pool,
        os.fdopen(writing, "w", encoding=encoding) as feed,
    ):
        monkeypatch.setattr(sys, "stdin", stdin)
        posts = read_posts("-")
        for text in TEXTS:
            print(text, file=feed, flush=True)
            assert pool.submit(next, posts).result(timeout=20).text == text
