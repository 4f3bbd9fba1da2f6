"""The options of `dedup` that list groups of copies, campaigns and the accounts behind them."""

import argparse
import sys
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import timedelta

from spacy_msa.campaigns.accounts import pair_accounts
from spacy_msa.campaigns.campaign import FEWEST_ACCOUNTS, WITHIN, count_accounts, find_campaigns
from spacy_msa.campaigns.graph import check_graph_name, write_account_graph
from spacy_msa.campaigns.table import group_rows
from spacy_msa.cli.input_options import is_live
from spacy_msa.cli.paths import WritePath
from spacy_msa.dedup.copy_group import Member
from spacy_msa.dedup.groups import Placed
from spacy_msa.errors import InputError, SettingError
from spacy_msa.posts.outputs import Output
from spacy_msa.posts.post import Post
from spacy_msa.posts.writing import open_output
from spacy_msa.reading.reader import Reader
from spacy_msa.streams.window import parse_size

_FILES = {
    "groups": "list the campaigns with their templates and accounts, then other groups of copies",
    "accounts": "list the pairs of accounts that repeatedly paste the same texts near in time",
    "graph": "write those pairs as a .gexf graph, for Gephi",
}


def add_group_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("campaigns", "What these show is evidence, and not proof.")
    for name, purpose in _FILES.items():
        add.add_argument(f"--{name}", metavar="FILE", type=WritePath, help=purpose)
    add.add_argument("--within", metavar="TIME", help="how near in time, such as 10m; default: 1h")


def group_option(args: argparse.Namespace) -> str:
    """The first of these options that is given, if any."""
    return next((f"--{name}" for name in _FILES if getattr(args, name)), "")


class GroupFiles:
    """Gathers every post without its record, and then writes what the options ask for."""

    def __init__(self, args: argparse.Namespace, stack: ExitStack, reader: Reader) -> None:
        self._within, self._graph, self._reader = _within(args.within), args.graph, reader
        if args.graph:
            check_graph_name(args.graph)
        self._groups, self._accounts = (
            path and stack.enter_context(open_output(path, is_live=is_live(args)))
            for path in (args.groups, args.accounts)
        )
        self._members: list[Member] = []
        self._originals: list[int] = []

    def add(self, placed: Placed) -> None:
        position, post, is_retweet = placed.member()
        self._members.append(Member(position, replace(post, record=None), is_retweet))
        self._originals.append(placed.original)

    def write(self, output: Output) -> None:
        """A workbook also gets the groups, as a sheet."""
        posts = [Post("") if each.is_retweet else each.post for each in self._members]
        normalizer = self._reader.normalizer
        shared = find_campaigns(posts, min_accounts=2, within=self._within, normalizer=normalizer)
        campaigns = [each for each in shared if count_accounts(each.posts) >= FEWEST_ACCOUNTS]
        output.add_sheet(
            "groups", rows := list(group_rows(self._members, self._originals, campaigns))
        )
        for row in rows if self._groups else ():
            self._groups.write_row(row)
        summary = f"Possible campaigns: {len(campaigns):,}."
        if self._accounts or self._graph:
            if not any(each.post.author and each.post.time for each in self._members):
                raise InputError(
                    "No post has both an author and a time, so accounts cannot be paired. Name "
                    "their columns: --author-column and --time-column."
                )
            pairs = pair_accounts(shared, within=self._within)
            for pair in pairs if self._accounts else ():
                self._accounts.write_row(pair.to_row())
            if self._graph:
                write_account_graph(pairs, self._graph)
            summary += f" Pairs of accounts: {len(pairs):,}."
        if campaigns or self._accounts or self._graph:
            print(f"{summary} This is evidence, and not proof.", file=sys.stderr)


def _within(written: str | None) -> timedelta:
    with suppress(SettingError):
        span = WITHIN if written is None else parse_size(written)
        if isinstance(span, timedelta) and span:
            return span
    raise SettingError(f"Cannot read --within {written!r}. Give a time such as 90s, 10m, 6h or 2d.")
