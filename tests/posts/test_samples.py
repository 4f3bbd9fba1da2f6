"""A made-up sample of each platform: a post by "ann" at TIME, with its text and its link."""

import copy
import json
import random
from datetime import datetime

import pytest

from spacy_msa import SpacyMsaError, read_posts
from spacy_msa.posts.unpacking import all_platforms

TIME, SECONDS, X_TIME = "2024-01-31T09:30:00Z", 1706693400, "Wed Jan 31 09:30:00 +0000 2024"
ID = "1752625196237750272"
ON_X = f"https://x.com/ann/status/{ID}"
POSTS = "app.bsky.feed.post"
ON_BLUESKY = "https://bsky.app/profile/ann/post/3k"
ON_YOUTUBE = "https://www.youtube.com/watch?v=v1&lc=Ug1"
SHORTENED = {
    "text": "Café: example.org/lon... or this",
    "createdAt": TIME,
    "facets": [
        {"index": {"byteStart": 29, "byteEnd": 33}, "features": [{"uri": "https://b.example"}]},
        {
            "index": {"byteStart": 7, "byteEnd": 25},
            "features": [{"uri": "https://example.org/long"}],
        },
    ],
    "embed": {"external": {"uri": "https://example.org/long"}},
}
QUOTING = {
    "text": "So true",
    "embed": {
        "record": {"record": {"uri": f"at://bo/{POSTS}/2j"}},
        "media": {"external": {"uri": "https://c.example"}},
    },
}
LONG_ON_WEB = {
    "legacy": {"full_text": "The…"},
    "note_tweet": {"note_tweet_results": {"result": {"text": "The end"}}},
}
V1 = {"id_str": ID, "created_at": X_TIME, "text": "Hi", "user": {"name": "A", "screen_name": "ann"}}
REDDIT = {"id": "c1", "author": "ann", "created_utc": float(SECONDS), "subreddit": "town"}

# Each key starts with the platform's module. A string is a CSV file, and a list is JSON Lines.
SAMPLES = {
    "x v1": ([V1], "Hi", ON_X),
    "x newer names": (
        [{"data": [{"id": ID, "author_id": "5", "created_at": TIME, "text": "RT @bo: The…",
                    "referenced_posts": [{"type": "reposted", "id": "9"}]}],
          "includes": {"users": [{"id": "5", "username": "ann"}],
                       "posts": [{"id": "9", "text": "The…", "note_post": {"text": "The end"}}]}}],
        "RT @bo: The end", ON_X,
    ),
    "x_web": (
        [{"data": {"__typename": "TweetTombstone", "tombstone": {}}},
         {"item_id": ID, "data": {"__typename": "TweetWithVisibilityResults", "tweet": {
             "rest_id": ID, "core": {"user_results": {"result": {"core": {"screen_name": "ann"}}}},
             "legacy": {"created_at": X_TIME, "full_text": "RT @bo: The…",
                        "retweeted_status_result": {"result": {"tweet": LONG_ON_WEB}}}}}}],
        "RT @bo: The end", ON_X,
    ),
    "x_notes": (
        [{"author": "ann", "noteTweet": {"createdAt": TIME, "core": {"text": "Hi"}}}], "Hi", None,
    ),
    "x_tables rtweet": (
        "status_id,created_at,screen_name,text\n"
        f"x{ID},{TIME},ann,<U+D83D><U+DE22> <ed><U+00A0><U+00BD><ed><U+00B8><U+0082> <U+FFFFFFFF>",
        "😢 😂 <U+FFFFFFFF>", ON_X,
    ),
    "x_tables minet": (
        "id,local_time,timestamp_utc,user_name,user_screen_name,text,url\n"
        f"{ID},2024-01-31T10:30:00,{SECONDS},Ann Lee,ann,Hi,https://twitter.com/ann/status/{ID}",
        "Hi", f"https://twitter.com/ann/status/{ID}",
    ),
    "twarc_csv": (
        f"ID;Created At;Text;Author.Username;Author_ID\n{ID};{TIME};a\\n\\nb;ann;5", "a\n\nb", ON_X,
    ),
    "twarc_csv with JSON cells": (
        f'id,created_at,text,author.username,author_id\n"""{ID}""","""{TIME}""",'
        '"""a\\n\\u00e9""","""ann""",5',
        "a\né", ON_X,
    ),
    "twint collected in summer": (
        "id,created_at,date,time,timezone,username,tweet\n"
        f"{ID},2024-01-31 10:30:00 CET,2024-01-31,10:30:00,200,ann,Hi",
        "Hi", ON_X,
    ),
    "twint from a spreadsheet": (
        f"id,date,time,timezone,username,tweet\n{ID},45322,15:00:00,530,ann,Hi", "Hi", ON_X,
    ),
    "twint in the Philippines": (
        [{"id": int(ID), "created_at": "2024-01-31 17:30:00 PST", "date": "2024-01-31",
          "time": "17:30:00", "timezone": "+0800", "username": "ann", "tweet": "Hi"}],
        "Hi", ON_X,
    ),
    "gnip": (
        [{"id": f"tag:search.twitter.com,2005:{ID}", "postedTime": TIME, "body": "Hi",
          "actor": {"preferredUsername": "ann"}}],
        "Hi", ON_X,
    ),
    "mastodon": (
        [{"id": "1", "created_at": TIME, "account": {"acct": "ann"}, "url": "https://a.example/1",
          "content": '<p>Hi<span class="quote-inline"><br/>RE: <a href="b"><span>b</span></a>'
                     "</span></p>"}],
        "Hi", "https://a.example/1",
    ),
    "mastodon outbox": (
        [{"type": "Create", "actor": "https://a.example/users/ann",
          "object": {"id": "https://a.example/1", "published": TIME, "content": "<p>Hi</p>"}}],
        "Hi", "https://a.example/1",
    ),
    "bluesky": (
        [{"uri": f"at://ann/{POSTS}/3k", "value": SHORTENED}],
        "Café: https://example.org/long or this https://b.example", ON_BLUESKY,
    ),
    "jetstream second version": (
        [{"$type": "message", "payload": {"$type": "network.bsky.jetstream.subscribeEvents#info"}},
         {"did": "bo", "collection": POSTS, "rkey": "2j", "operation": "delete"},
         {"$type": "message", "payload": {"did": "ann", "seq": 4, "time": TIME, "rkey": "3k",
                                          "collection": POSTS, "record": QUOTING}}],
        "So true https://c.example https://bsky.app/profile/bo/post/2j", ON_BLUESKY,
    ),
    "reddit listing": (
        [{"kind": "Listing", "data": {"children": [
            {"kind": "more", "data": {"children": ["c2"]}},
            {"kind": "t1", "data": REDDIT | {"body": "Hi", "link_id": "t3_s1", "replies": ""}}]}}],
        "Hi", "https://www.reddit.com/comments/s1/_/c1/",
    ),
    "reddit table": (
        f"id,author,created_utc,title,selftext,url\ns1,ann,{SECONDS}.0,Hi,All,https://b.example",
        "Hi\n\nAll", "https://www.reddit.com/comments/s1/",
    ),
    "telegram account": (
        [{"about": "", "chats": {"list": [{"type": "public_supergroup", "id": 7, "messages": [
            {"id": 1, "type": "service", "text": ""},
            {"id": 2, "type": "message", "date": "2024-01-31T12:30:00", "from": "ann",
             "date_unixtime": str(SECONDS), "text": [{"type": "bold", "text": "#a"}, " b"]}]}]}}],
        "#a b", "https://t.me/c/7/2",
    ),
    "youtube yt-dlp": (
        [{"id": "v1", "title": "A walk", "extractor": "youtube",
          "comments": [{"id": "Ug1", "text": "Hi", "author": "@ann", "timestamp": SECONDS}]}],
        "Hi", ON_YOUTUBE,
    ),
    "youtube downloader": (
        [{"comments": [{"cid": "Ug1", "text": "Hi", "time": "1 year ago (edited)",
                        "author": "@ann", "time_parsed": SECONDS}]}],
        "Hi", None,
    ),
    "youtube API": (
        [{"items": [{"kind": "youtube#commentThread", "snippet": {"topLevelComment": {
            "kind": "youtube#comment", "id": "Ug1", "snippet": {
                "videoId": "v1", "textOriginal": "Hi", "authorDisplayName": "@ann",
                "publishedAt": TIME}}}}]}],
        "Hi", ON_YOUTUBE,
    ),
    "crowdtangle Instagram": (
        "Account,User Name,Post Created,URL,Link,Description,Image Text\n"
        "Ann Lee,ann,2024-01-31 06:30:00 BRT,https://a.example/1,https://b.example,Hi,Sale",
        "Hi", "https://a.example/1",
    ),
    "elasticsearch response": (
        [{"took": 1, "hits": {"total": {}, "hits": [{"_id": "a", "_source": V1}]}}], "Hi", ON_X,
    ),
    "own": (
        "id,text,user,msa_time,msa_author,msa_language,msa_link\n"
        f"1,Hi,bo,{TIME},ann,,{ON_X}",
        "Hi", ON_X,
    ),
    "tiktok": (
        [{"data": {"id": "7", "desc": "Hi", "createTime": SECONDS, "author": {"uniqueId": "ann"}}}],
        "Hi", "https://www.tiktok.com/@ann/video/7",
    ),
    "tiktok Research API": (
        [{"data": {"has_more": False, "videos": [
            {"id": 7, "username": "ann", "create_time": SECONDS, "video_description": "Hi"}]}}],
        "Hi", "https://www.tiktok.com/@ann/video/7",
    ),
    "mastodon_stream": (
        [{"stream": ["public"], "event": "update", "payload": json.dumps(
            {"created_at": TIME, "account": {"acct": "ann"}, "content": "<p>Hi</p>"})}],
        "Hi", None,
    ),
    "meta_downloads Messenger": (
        [{"participants": [], "messages": [
            {"sender_name": "ann", "timestamp_ms": 1000 * SECONDS, "content": "CafÃ©"}]}],
        "Café", None,
    ),
    "meta_downloads Facebook": (
        [{"timestamp": SECONDS, "author": "ann", "data": [{"post": "Hi"}],
          "attachments": [{"data": [{"external_context": {"url": "https://b.example"}}]}]}],
        "Hi https://b.example", None,
    ),
    "meta_downloads Instagram": (
        [{"author": "ann", "media": [{"creation_timestamp": SECONDS, "title": "Hi"}]}], "Hi", None,
    ),
    "slack": (
        [{"ts": f"{SECONDS}.000000", "user": "U1", "user_profile": {"name": "ann"},
          "text": "<!here> <@U2> R&amp;D <#C1|news> <https://b.example|see>"}],
        "@here @U2 R&D #news see https://b.example", None,
    ),
    "telethon": (
        [{"_": "Message", "id": 2, "message": "Hi", "date": TIME, "post_author": "ann",
          "peer_id": {"_": "PeerChannel", "channel_id": 7}}],
        "Hi", "https://t.me/c/7/2",
    ),
    "instagram": (
        [{"data": {"pk": "3", "code": "Ab", "caption": {"text": "Hi"}, "taken_at": SECONDS,
                   "user": {"username": "ann"}}}],
        "Hi", "https://www.instagram.com/p/Ab",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_gives_its_post(saved, name):
    content, text, link = SAMPLES[name]
    [post] = read_posts(saved("a.csv" if isinstance(content, str) else "a.jsonl", content))
    assert (post.text, post.author, post.link) == (text, "ann", link)
    assert post.time == datetime.fromisoformat(TIME)


def test_every_platform_has_a_sample():
    modules = {platform.__name__.rpartition(".")[2] for platform in all_platforms()}
    assert modules == {name.split()[0] for name in SAMPLES}


def places(value):
    keys = value if isinstance(value, dict) else range(len(value) if type(value) is list else 0)
    for key in keys:
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("name", [name for name in SAMPLES if isinstance(SAMPLES[name][0], list)])
def test_a_wrong_or_missing_value_anywhere_gives_posts_or_a_message(saved, name):
    wrong = [None, 5, "", "a", [], [1], {}, {"a": 1}, True]
    choose = random.Random(0).sample
    for number in range(len(list(places(SAMPLES[name][0])))):
        for value in [..., *choose(wrong, 4)]:
            records = copy.deepcopy(SAMPLES[name][0])
            holder, key = list(places(records))[number]
            holder[key] = value
            if value is ...:
                del holder[key]
            try:
                assert list(read_posts(saved("a.json", json.dumps(records))))
            except SpacyMsaError as error:
                assert "a.json" in str(error)
