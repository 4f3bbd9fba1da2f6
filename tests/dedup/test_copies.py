"""The engine that other jobs hand a Batch."""

import numpy as np
import pytest

from spacy_msa import Deduplicator, Post, group_copies
from spacy_msa.dedup.copies import Copies
from spacy_msa.dedup.groups import representatives
from spacy_msa.dedup.personal import speakers_of
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.reader import Reader

NEWS = "Ferry service resumes after the storm passes"
TEXTS = ["Road closed", NEWS, f"RT @pier: {NEWS}"]


def test_posts_are_known_by_their_positions_across_batches():
    reader = Reader()
    copies = Copies(reader)
    assert copies.add(reader.batch(TEXTS)).tolist() == [0, 1, 1]
    assert copies.add(reader.batch([Post("Lunch", id="a"), Post(NEWS, id="a")])).tolist() == [3, 1]


def test_a_remembered_copy_only_takes_a_position():
    reader = Reader()
    copies = Copies(reader)
    copies.remember(reader.batch(TEXTS), np.array([True, True, False]))
    assert copies.add(reader.batch([TEXTS[2], "Lunch"])).tolist() == [1, 4]


def test_the_public_calls_take_a_batch():
    batch = Reader().batch(TEXTS)
    assert [v.duplicate_of for v in Deduplicator().add_many(batch)] == [None, None, "1"]
    assert [group.copies for group in group_copies(batch)] == [0, 1]


def test_no_posts_give_no_groups():
    assert group_copies([]) == group_copies(Reader().batch([])) == representatives([]) == []


def test_a_batch_is_not_read_again(monkeypatch):
    batch = Reader().batch([*TEXTS, f"ICYMI: {NEWS} #ferry"])
    monkeypatch.setattr(Batch, "read", lambda *_: pytest.fail("It was read again."))
    assert Copies(Reader()).add(batch).tolist() == [0, 1, 1, 1]
    assert sum(bool(verdict.reason) for verdict in Deduplicator().add_many(batch)) == 2
    assert len(group_copies(batch)) == 2


def test_only_a_personal_post_with_an_author_has_a_speaker():
    posts = [Post("I am safe", author="ann"), Post(NEWS, author="ann"), Post("I am safe")]
    assert [each.is_own for each in speakers_of(Reader().batch(posts))] == [True, False, False]
