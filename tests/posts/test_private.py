"""What was not written for everyone is left out unless it is asked for."""

import json
from pathlib import Path

import pytest

from spacy_msa import read_posts

FOLDER = Path(__file__).parent / "layouts"
PUBLIC = "https://www.w3.org/ns/activitystreams#Public"
STATUS = {"id": "1", "account": {"acct": "ann"}, "content": "<p>Hi</p>"}
NOTE = {"id": "1", "attributedTo": "https://a.example/users/ann", "content": "<p>Hi</p>"}
TELETHON = {"_": "Message", "id": 1, "message": "Hi"}


def chat(type):
    message = {"id": 1, "type": "message", "text": "Hi"}
    return {"chats": {"list": [{"type": type, "id": 7, "messages": [message]}]}}


def event(status):
    return {"stream": ["user"], "event": "update", "payload": json.dumps(status)}


def on_x_web(protected):
    user = {"user_results": {"result": {"privacy": {"protected": protected}}}}
    return {"rest_id": "1", "core": user, "legacy": {"full_text": "Hi"}}


# Each makes a record from a value: first a public one, then private ones.
AUDIENCES = {
    "Mastodon": (lambda v: STATUS | {"visibility": v}, "unlisted", "private", "direct"),
    "Mastodon's stream": (lambda v: event(STATUS | {"visibility": v}), "public", "direct"),
    "ActivityPub": (lambda v: NOTE | {"to": ["followers"], "cc": v}, [PUBLIC], [], ["bo"]),
    "ActivityPub's short form": (lambda v: NOTE | {"to": v}, "as:Public", "bo"),
    "Telegram": (chat, "public_supergroup", "bot_chat", "private_group", "private_channel"),
    "Telethon": (lambda v: TELETHON | {"peer_id": {"_": v}}, "PeerChannel", "PeerUser", "PeerChat"),
    "X v1": (lambda v: {"id_str": "1", "text": "Hi", "user": {"protected": v}}, False, True),
    "X v2": (lambda v: {"__twarc": {}, "text": "Hi", "author": {"protected": v}}, False, True),
    "X's web client": (on_x_web, False, True),
    "Instagram": (
        lambda v: {"data": {"pk": 1, "code": "a", "caption": "Hi", "user": {"is_private": v}}},
        False, True,
    ),
    "TikTok": (lambda v: {"id": 1, "desc": "Hi", "createTime": 1, "forFriend": v}, False, True),
    "Reddit": (lambda v: {"body": "Hi", "link_id": "", "subreddit_type": v}, "public", "private"),
    "Reddit's inbox": (lambda v: {"kind": v, "data": {"body": "Hi"}}, "t1", "t4"),
    "Slack": (lambda v: {"ts": "1", "user": "a", "text": "Hi", "channel_type": v}, "channel", "im"),
}  # fmt: skip


@pytest.mark.parametrize("name", AUDIENCES)
def test_only_the_public_post_is_read(saved, caplog, name):
    record, *values = AUDIENCES[name]
    path = saved("a.jsonl", list(map(record, values)))
    [post] = read_posts(path)
    assert f"Left out {len(values) - 1} private post" in caplog.text
    first, *rest = read_posts(path, include_private=True)
    assert first == post and [each.text for each in rest] == ["Hi"] * (len(values) - 1)


@pytest.mark.parametrize(
    "table",
    [
        "content,spoiler_text,visibility\n<p>Hi</p>,,public\n<p>Psst</p>,,direct",
        "text,author.protected,__twarc.version\nHi,False,2\nPsst,True,2",
    ],
)
def test_a_table_tells_its_audience_too(saved, table):
    assert [post.text for post in read_posts(saved("a.csv", table))] == ["Hi"]


@pytest.mark.parametrize("name", ["mastodon-private.json", "telegram-private.json"])
def test_the_command_counts_them_and_takes_them_when_asked(cli, caplog, name):
    result = cli("normalize", FOLDER / name)
    [line] = result.stdout.splitlines()
    assert "Mill Lane" in line
    assert "Left out 2 private posts" in caplog.text and "--include-private" in caplog.text
    caplog.clear()
    result = cli("normalize", FOLDER / name, "--include-private")
    assert len(result.stdout.splitlines()) == 3 and "Left out" not in caplog.text


def test_an_account_that_is_read_in_pieces_keeps_its_secrets(saved, caplog):
    account = json.loads((FOLDER / "telegram-private.json").read_text())
    account["chats"]["list"][2]["messages"] *= 20_000
    assert len(list(read_posts(saved("a.json", json.dumps(account, indent=1))))) == 1
    assert "Left out 20,001" in caplog.text


def test_the_export_of_one_chat_was_asked_for(saved):
    [post] = read_posts(saved("a.jsonl", chat("personal_chat")["chats"]["list"]))
    assert post.text == "Hi"
