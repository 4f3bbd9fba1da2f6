"""What is a post's text in each platform's markup, and what is no post at all."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from spacy_msa import SpacyMsaError, read_posts

FOLDER = Path(__file__).parent / "layouts"


def texts(*paths, **options):
    return [post.text for post in read_posts(*paths, **options)]


def test_reddit_s_markdown_is_not_words():
    assert texts(FOLDER / "reddit-markdown.jsonl")[1:] == [
        "Source?",
        "https://giphy.com/gifs/Zx81kQp0aaB",
        "https://giphy.com/gifs/Mn44tRw7ccD",
        "See the timetable https://example.org/ferry and ask u/dock_hand in r/exampletown\n\n"
        "Really late snake_case",
        "lol",
        "That is wrong",
        "",
    ]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("&gt; Only a quote", "Only a quote"),
        ("&gt;!He lives!&lt; I think", "He lives I think"),
        ("&gt;5 ferries were late\n\n## Why", "Why"),
        ("2 * 3 * 4, #1 a_b_c R&amp;D \\*sigh\\*", "2 * 3 * 4, #1 a_b_c R&D *sigh*"),
        ("[https://a.example/\\_x](https://a.example/_x)", "https://a.example/_x"),
        ("[it](https://a.example/A_(b)?c&amp;copy=1)", "it https://a.example/A_(b)?c&copy=1"),
        ("[deleted] is all that I see", "[deleted] is all that I see"),
    ],
)
def test_a_reddit_comment(saved, body, text):
    assert texts(saved("a.jsonl", [{"body": body, "link_id": "t3_a"}])) == [text]


def test_gifs_form_no_story(cli):
    result = cli("cluster", FOLDER / "reddit-gifs.jsonl")
    rows = result.stdout.splitlines()
    assert len(rows) == 6 and all('"cluster":-1' in row for row in rows)


def test_an_account_s_chats_keep_their_messages_apart():
    posts = list(read_posts(FOLDER / "telegram-account.json"))
    assert len({post.id for post in posts}) == 4
    assert [post.record["chat"] for post in posts] == ["A", "A", "B", "B"]


def test_telegram_s_hidden_links_and_polls():
    old, ferry, bus = read_posts(FOLDER / "telegram-hidden-link.json")
    assert ferry.text == "New timetable: read more https://example.org/ferry"
    assert (old.link, bus.link) == (None, "https://t.me/c/1001/2")
    assert texts(FOLDER / "telegram-poll.json")[1] == "⛴ Will you wait?"


def test_a_playlist_or_a_video_without_comments_holds_no_post():
    assert texts(FOLDER / "ytdlp-*.info.json") == ["Lovely boats"]


def test_a_reel_without_a_caption_and_a_repost():
    reels = texts(FOLDER / "zeeschuimer-instagram-partial.ndjson")
    assert reels == ["Fog over the harbour", "", "Fog has lifted"]
    first, repost = read_posts(FOLDER / "zeeschuimer-threads-repost.ndjson")
    assert (repost.text, repost.author) == (first.text, "quay_walker")


@pytest.mark.parametrize("options", [{}, {"text_column": "message"}])
def test_a_post_without_text_does_not_stop_the_run(saved, options):
    records = [{"id": 1, "photo": "a.jpg"}, {"id": 2, "message": "Hi"}, {"id": 3}]
    assert texts(saved("a.jsonl", records), **options) == ["", "Hi", ""]


def test_a_text_under_an_unknown_name_is_not_taken_for_none(saved):
    with pytest.raises(SpacyMsaError, match=r"line 1: .*Inhalt.*--text-column"):
        texts(saved("a.jsonl", [{"id": 1, "Inhalt": "Hi"}] * 3))


@pytest.mark.parametrize(
    ("record", "text"),
    [
        ({"message": "Hi", "comments": [{"message": "No"}]}, "Hi"),
        ({"id": 1, "text": None, "comments": [{"text": "No"}]}, ""),
        ({"_source": {"message": "Hi", "data": {"text": "No"}, "items": []}}, "Hi"),
    ],
)
def test_a_post_is_not_taken_for_what_it_holds(saved, record, text):
    assert texts(saved("a.jsonl", [record])) == [text]


def test_whatsapp_on_an_iphone(saved):
    chat = (
        "[03/04/2024, 09:00:00] Quay: \u200eMessages and calls are end-to-end encrypted.\r\n"
        "[03/04/2024, 09:05:00] ~\u202fAnn: Note: shut\r\n\r\nuntil noon\r\n"
        "\u200e[03/04/2024, 09:06:00] Bo: \u200eimage omitted\r\n"
        "[14/04/2024, 1:30:00\u202fPM] Bo: Open \u200e<This message was edited>\r\n"
    )
    posts = read_posts(saved("_chat.txt", chat))
    assert [(post.author, post.text, post.time) for post in posts if post.text] == [
        ("Ann", "Note: shut\n\nuntil noon", datetime(2024, 4, 3, 9, 5, tzinfo=UTC)),
        ("Bo", "Open", datetime(2024, 4, 14, 13, 30, tzinfo=UTC)),
    ]


def test_whatsapp_s_notices_are_not_words(saved):
    lines = [
        "Ann added Bo",
        "Ann: <Media omitted>",
        "Bo: This message was deleted",
        "Bo: Hi \u200eall",
    ]
    chat = "".join(f"14.03.24, 09:05 - {line}\n" for line in lines)
    assert texts(saved("a.txt", chat)) == ["", "", "Hi \u200eall"]


def test_mastodon_s_stream_opens_with_a_smile_as_a_post_may(saved):
    stream = ':)\nevent: update\ndata: {"account": {}, "content": "<p>Hi</p>"}\n\n:thump\n'
    assert texts(saved("a", stream)) == ["Hi"]
    assert texts(saved("a", ":)\nHi\n")) == [":)", "Hi"]
    assert texts(saved("a", "event: a fair\ndata: none\n")) == ["event: a fair", "data: none"]


def test_an_atom_feed(saved):
    feed = """<feed xmlns="http://www.w3.org/2005/Atom"><title>Desk</title><entry>
        <id>tag:1</id><title>A &lt;b&gt; tag</title><updated>2024-01-31T09:30:00Z</updated>
        <link rel="enclosure" href="https://a.example/1.mp3"/><link href="https://a.example/1"/>
        <author><name>ann</name></author>
        <content type="html">&lt;p&gt;Café &amp;amp; bar&lt;/p&gt;</content></entry></feed>"""
    [post] = read_posts(saved("a.xml", feed))
    assert (post.id, post.text, post.author) == ("tag:1", "A <b> tag\n\nCafé & bar", "ann")
    assert (post.link, post.time.day) == ("https://a.example/1", 31)


UNKNOWN = {
    "page.html": ("<p>Hi</p>", "HTML"),
    "error.csv": ("<!DOCTYPE html>\n<html><body>Log in</body></html>", "HTML"),
    "table.xls": ('<table border="1"><tr><td>text</td></tr></table>', "HTML"),
    "posts": ('<?xml version="1.0"?>\n<posts><row Body="Hi"/></posts>', "XML.*<posts>"),
    "cut.rss": ("<rss><channel><item><title>Hi", "not valid XML"),
    "bomb.rss": ('<!DOCTYPE rss [<!ENTITY a "b">]><rss>&a;</rss>', "not valid XML"),
    "a.txt": ("{\\rtf1\\ansi Hi}", "RTF"),
    "a.pdf": ("%PDF-1.7\n1 0 obj", "PDF"),
    "a.vtt": ("WEBVTT\n\n00:01.000 --> 00:02.000\nHi", "subtitles"),
    "printed.txt": ("{'id': 1, 'text': 'Hi'}", "Python"),
    "a.png": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
    "a.db": (b"SQLite format 3\0\x10\0\1\1", "binary"),
}


@pytest.mark.parametrize("name", UNKNOWN)
def test_unknown_markup_is_refused_by_name(saved, name):
    content, kind = UNKNOWN[name]
    with pytest.raises(SpacyMsaError, match=f"{name}.*{kind}"):
        texts(saved(name, content))


@pytest.mark.parametrize(
    "first",
    [
        "<3 you",
        "Padded\0",
        "<user> thanks <url>",
        "Message, text, call: we need help",
        "Comment, like, share",
    ],
)
def test_a_first_post_is_not_taken_for_markup_or_a_header(saved, first):
    assert texts(saved("a.txt", f"{first}\nBuses are running\n")) == [first, "Buses are running"]
