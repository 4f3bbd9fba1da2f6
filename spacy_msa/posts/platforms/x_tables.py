"""Plain tables of X's posts: rtweet's, minet's, NodeXL's, and any with a column of tweet ids."""

from functools import lru_cache

from spacy_msa.posts.columns import column_named
from spacy_msa.posts.found import Found, Record
from spacy_msa.posts.x_ids import could_hold_time

SHAPES = [{"tweet_id"}, {"tweetId"}, {"tweetid"}, {"status_id", "screen_name"}]
SHAPES += [{"id", "user_screen_name"}, {"id", "screenName", "statusSource"}]
TABLES = [*SHAPES, {"id_str", "retweet_count"}, {"id_str", "from_user"}, {"Imported ID", "Tweet"}]


def read(row: Record) -> Found | None:
    for name in _id_columns(tuple(row)):
        id = str(row[name]).strip("=\"' ")
        if id[:1] == "x" and id[1:].isdigit():  # rtweet's guard against a spreadsheet's rounding.
            return Found(row, id=id[1:], x_id=id[1:])
        if could_hold_time(id):
            return Found(row, x_id=id)
    return None


@lru_cache(256)
def _id_columns(names: tuple[str, ...]) -> list[str]:
    usual = ("id_str", "id", "tweet_id", "status_id", "Imported ID")
    return [column for name in usual if (column := column_named(names, name))]
