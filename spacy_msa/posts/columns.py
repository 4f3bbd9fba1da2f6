"""Which of a record's fields hold its text, id, time, author, language and link."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

ROLES = ("text", "id", "time", "author", "language", "link", "source")

# In order of preference, as `plain_name` spells them.
_USUAL_NAMES = {
    "text": "fulltext text tweettext posttext tweetcontent postcontent rawcontent tweet content "
    "messagetext message body post statustext commenttext commentbody commentcontent comment "
    "caption videodescription hitsentence 正文 微博正文 normalized",
    "id": "idstr id commentid tweetid statusid postid messageid uri importedid",
    "time": "createdat timestamputc dateunixtime timestamp datetime time date commenttime "
    "commentdate tweetcreatedat tweetcreated created createdutc postedtime postedat posted "
    "publishedat published tweettime tweetdate postdate createddate createdtime timeus "
    "postcreated createtime creationtime 完整日期 发布时间",
    "author": "screenname userscreenname authorscreenname authorusername userusername authorhandle "
    "userhandle handle username ownerusername acct author user fromuser commentauthor authorname "
    "authordisplayname displayname account sender postedby from authormeta authormetaname "
    "postownerusername postownername influencer extraauthorattributesname vertex1 用户昵称",
    "language": "lang language langs languagecode langcode tweetlanguage tweetlang postlanguage "
    "textlanguage",
    "link": "permalink permalinkurl commenturl posturl tweeturl statusurl postlink tweetlink "
    "twitterurl webvideourl url link",
}
USUAL_NAMES = {role: names.split() for role, names in _USUAL_NAMES.items()}


@lru_cache(4096)
def plain_name(name: object) -> str:
    """Make "Tweet ID", "tweet_id" and "tweetId" equal, and drop a note such as "(UTC)"."""
    return re.sub(r"(?<=.)\(utc\)|[\W_]", "", str(name).lower())


def find_column(names: Iterable[Any], role: str, chosen: str | None = None) -> Any:
    """The name that is `chosen`, or else the most usual one for `role`. None if there is none."""
    names = list(names)
    plain = {plain_name(name): name for name in reversed(names)}
    for wanted in USUAL_NAMES[role] if chosen is None else [chosen]:
        if wanted in names:
            return wanted
        if (key := plain_name(wanted)) and key in plain:
            return plain[key]
    return None


class Columns(NamedTuple):
    """A record's usual columns. An author, language or link may be in any of several."""

    text: Any
    other_text: Any
    id: Any
    other_id: Any
    time: Any
    date: Any
    author: list[str]
    language: list[str]
    link: list[str]


def find_columns(names: tuple[str, ...]) -> Columns:
    plain = {plain_name(name): name for name in reversed(names)}
    text, id, time = (find_column(names, role) for role in ("text", "id", "time"))
    author, language, link = (
        [plain[usual] for usual in USUAL_NAMES[role] if usual in plain]
        for role in ("author", "language", "link")
    )
    other_text = column_named(names, "text") if plain_name(text) == "fulltext" else None
    # A table of posts and their comments leaves the comment's id empty in a post's own row.
    other_id = find_column(set(names) - {id}, "id") if plain_name(id) == "commentid" else None
    if not author and "name" in plain:  # Beside an author, it is the name of something else.
        author = [plain["name"]]
    return Columns(text, other_text, id, other_id, time, plain.get("date"), author, language, link)


def lookup(record: dict[str, Any], name: str) -> Any:
    """The value in the column `name`, or at a path such as "user.name". Raises KeyError."""
    if name in record:
        return record[name]
    if (column := column_named(tuple(record), name)) is not None:
        return record[column]
    value: Any = record
    for key in name.split("."):
        if not isinstance(value, dict):
            raise KeyError(name)
        value = value[key]
    return value


@lru_cache(256)
def column_named(names: tuple[str, ...], name: str) -> Any:
    """The one of `names` that is `name`, however it is cased and punctuated, or None."""
    return find_column(names, "", name)


def unique_names(header: Iterable[Any]) -> list[str]:
    """A header's names, with a blank or repeated one numbered so that no column is lost."""
    names: dict[str, None] = {}
    for place, cell in enumerate(header, 1):
        name = str(cell).strip() or f"column_{place}"
        while name in names:
            name = f"{name}_{place}"
        names[name] = None
    return list(names)
