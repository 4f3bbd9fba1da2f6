import bz2
import json
import re
from pathlib import Path
from xml.sax.saxutils import escape

import pyarrow
import pytest
from pyarrow.parquet import write_table

from spacy_msa.corpora.article import Article
from spacy_msa.corpora.article_files import corpus_files, read_articles
from spacy_msa.errors import InputError


def page(title, *revisions, namespace=0, extra=""):
    texts = "".join(f"<revision><text>{escape(text)}</text></revision>" for text in revisions)
    return f"<page><title>{title}</title><ns>{namespace}</ns>{extra}{texts}</page>\n"


def dump(*pages):
    root = '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="en">'
    return f"{root}{''.join(pages)}</mediawiki>"


SUN = page("Sun", "Old.", "A [[luna|café]].\n==See also==\n*[[Selene]]\n*[[Mercury]]\n*[[Loop]]")
OTHERS = [
    page("Talk:Sun", "Hot?", namespace=1),
    page("Luna", "", extra='<redirect title="Moon" />'),
    page("Selene", "#redirect [[Luna#Myth]]"),
    page("Loop", "#REDIRECT [[Loop]]"),
    page("Mercury", "A planet or a metal. {{disambig}}"),
]
DUMP = dump(SUN, *OTHERS)
EXPECTED = [Article("Sun", "A café.", ("Moon", "Loop"), ("Moon", "Loop"))]
MARKUP = re.compile(r"\[\[|\]\]|\{\{|\}\}|^\{?\||</?ref|'''|^==|&\w+;|https?://|thumb\|", re.M)
EXTRACTS = [
    {
        "url": "https://en.wikipedia.org/wiki/Sun",
        "title": "Sun",
        "text": "A star ().\n\nSee also \n\nLists\n Moon – a satellite\n tide\n\nReferences\n Book",
    },
    {"url": "https://en.wikipedia.org/wiki/X", "title": "X", "text": "X may refer to:\n A letter"},
]


@pytest.fixture
def read(tmp_path_factory):
    def read(*contents, name="corpus"):
        folder = tmp_path_factory.mktemp("corpus")
        for number, content in enumerate(contents):
            data = content.encode() if isinstance(content, str) else content
            (folder / f"{number}{name}").write_bytes(data)
        return list(read_articles(corpus_files([str(folder)]), tmp_path_factory.mktemp("scratch")))

    return read


def parquet(records):
    sink = pyarrow.BufferOutputStream()
    write_table(pyarrow.Table.from_pylist(records), sink)
    return sink.getvalue().to_pybytes()


@pytest.mark.parametrize(
    "contents",
    [
        [DUMP],
        [DUMP.encode("utf-16")],
        [bz2.compress(DUMP.encode())],
        [bz2.compress(DUMP[:150].encode()) + bz2.compress(DUMP[150:].encode())],
        [dump(SUN), dump(*OTHERS)],
    ],
    ids=["plain", "utf-16", "bz2", "multistream", "parts"],
)
def test_a_dump_gives_its_articles_with_redirects_resolved(read, contents):
    assert [Article(*article[:4]) for article in read(*contents)] == EXPECTED


@pytest.mark.parametrize(
    "content",
    [
        DUMP[:-40],
        bz2.compress(DUMP.encode())[:-20],
        parquet(EXTRACTS)[:-20],
        '<doc id="1" url="u" title="Sun">\nSun\n\nA st',
    ],
    ids=["xml", "bz2", "parquet", "wikiextractor"],
)
def test_a_truncated_file_names_the_remedy(read, content):
    with pytest.raises(InputError, match=r"cut short.*again"):
        read(content)


@pytest.mark.parametrize("content", [parquet(EXTRACTS), "\n".join(map(json.dumps, EXTRACTS))])
def test_hugging_faces_records_give_their_see_also_lists(read, content):
    assert read(content) == [Article("Sun", "A star .", ("Moon", "Tide"))]


def test_wikiextractors_documents_are_read_with_their_links(read):
    content = (
        '<doc id="1" url="u" title="AT&amp;T">\nAT&amp;T\n\n'
        'It sells &lt;a href="mobile%20phone"&gt;phones&lt;/a&gt;.\n</doc>\n'
        '<doc id="2" url="u" title="A redirect">\nA redirect\n\n\n</doc>\n'
    )
    assert read(content) == [Article("AT&T", "It sells phones.", (), ("Mobile phone",))]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".jsonl", '{"title": 404, "text": "Notes", "see_also": ["a, b", "c"], "links": null}'),
        (".json", '[\n{"Title": "404", "Text": "Notes", "See also": "a, b|c"}]'),
        (".csv", "\ufeffGlossary\n\nTITLE;Text;See also\n404;Notes;a, b | c\n;;\n"),
    ],
)
def test_a_glossary_is_taken_as_it_is_written(read, name, content):
    assert read(content, name=name) == [Article("404", "Notes", ("a, b", "c"))]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"title": "A", "text": "a"}\n{"title": "B"}', 'line 2.*no "text"'),
        ('{"title": " ", "text": "a"}', 'line 1.*no "title"'),
        ('{"title": "A", "text": "a", "see_also": [1]}', "lists of titles"),
        ('{"title": "A", "text": "a"}\n[]', "line 2.*no object"),
        ("title,text\nA,b,c", "line 2.*more cells"),
        ("<html></html>", "no MediaWiki dump"),
        ("Just some words.", "no articles"),
    ],
)
def test_a_wrong_file_names_the_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_no_markup_is_left_in_a_page_as_editors_write_them(read):
    (article,) = read(dump(page("Port Alder", Path(__file__).with_name("page.wiki").read_text())))
    assert not MARKUP.search(article.text)
    assert "a town of 12400 people on the Wend estuary, 8 km from the sea" in article.text
    assert article.see_also == ("Estuary", "List of harbours")
