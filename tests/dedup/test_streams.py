import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_msa import ConceptSpace, Deduplicator, Post, SpacyMsaError, read_posts
from spacy_msa.dedup.groups import representatives
from spacy_msa.dedup.judge import Judge
from spacy_msa.reading.reader import Reader
from spacy_msa.streams.window import parse_size

EXAMPLES = Path(__file__).parents[2] / "examples" / "posts.jsonl"
NEWS = "Ferry service resumes after the storm passes"
NOON = datetime(2025, 3, 10, 12, tzinfo=UTC)

heads = st.sampled_from(["", "RT @a: ", "wow RT @b: ", "ICYMI: ", "@c ", "Untrue RT @a: "])
bodies = st.sampled_from(
    [NEWS, f"{NEWS[:33]}…", NEWS.replace("resumes", "restarts"), "Toll rises to 12", "#pics", ""]
)
tails = st.sampled_from(["", " #news", " #Leeds", " http://t.co/a", " http://t.co/b", "?", " 7"])
texts = st.builds("{}{}{}".format, heads, bodies, tails)
streams = st.lists(st.tuples(texts, st.integers(0, 9)), max_size=90).map(
    lambda rows: [Post(text, time=NOON + timedelta(hours=hours)) for text, hours in rows]
)
scraps = st.sampled_from(
    [*"#@…?!.:-|()\"'$%&/2 4\n", "RT ", " via ", " not ", " by ", "\ud83d", "😍"]
)
odd_texts = st.lists(scraps | st.text(max_size=4) | bodies, max_size=9).map("".join)


def outcomes(verdicts):
    return [(v.position, v.duplicate_of, v.score, v.reason) for v in verdicts]


def originals(dedup, posts):
    return [verdict.duplicate_of for verdict in dedup.add_many(posts)]


def at(hours, text=NEWS):
    return Post(text, time=NOON + timedelta(hours=hours))


@settings(max_examples=40)
@given(streams, st.sampled_from([None, 1, 5, timedelta(hours=2)]), st.integers(0, 90))
def test_resuming_anywhere_changes_nothing(tmp_path_factory, posts, window, stop):
    path = tmp_path_factory.mktemp("state") / "state.jsonl"
    dedup = Deduplicator(window=window)
    before = [dedup.add(post) for post in posts[:stop]]
    dedup.save(path)
    after = list(Deduplicator.load(path).add_many(posts[stop:]))
    assert outcomes(before + after) == outcomes(Deduplicator(window=window).add_many(posts))


@given(streams)
def test_every_drop_names_an_earlier_kept_post_that_it_repeats_alone(posts):
    verdicts = list(Deduplicator().add_many(posts))
    for verdict in (verdict for verdict in verdicts if verdict.duplicate_of):
        original = verdicts[int(verdict.duplicate_of)]
        assert original.position < verdict.position
        assert original.duplicate_of is None
        assert originals(Deduplicator(), [original.post.text, verdict.post.text]) == [None, "0"]


@settings(max_examples=300)
@given(odd_texts, odd_texts)
def test_any_text_can_be_read_and_repeats_itself(a, b):
    judge = Judge(Reader())
    finding = judge.repeats(judge.layout(Post(a)), judge.layout(Post(b)))
    assert finding is None or 0 < finding.score <= 1
    assert originals(Deduplicator(), [a, a]) == [None, "0" if a.strip() else None]


@pytest.mark.parametrize("level", ["reworded", "paraphrase"])
def test_the_examples_resume_at_any_level(tmp_path, level):
    posts = list(read_posts(EXAMPLES))
    settings = {"level": level, "window": 30, "spaces": [ConceptSpace.load("wordnet")]}
    dedup = Deduplicator(**settings)
    before = list(dedup.add_many(posts[:70]))
    dedup.save(tmp_path / "state")
    after = list(Deduplicator.load(tmp_path / "state").add_many(posts[70:]))
    assert outcomes(before + after) == outcomes(Deduplicator(**settings).add_many(posts))


def test_a_window_counts_input_posts_and_copies_do_not_renew_it():
    assert originals(Deduplicator(window=2), [NEWS] * 5) == [None, "0", "0", None, "3"]


def test_a_time_window_reaches_both_ways_and_survives_an_absurd_time():
    dedup = Deduplicator(window=timedelta(hours=6))
    posts = [at(0), at(90_000, "clock fault"), at(6), at(-6), at(7), at(8)]
    assert originals(dedup, posts) == [None, None, "0", "0", None, "4"]


def test_a_time_window_needs_times():
    with pytest.raises(SpacyMsaError, match="no time"):
        Deduplicator(window=timedelta(hours=1)).add(NEWS)


@pytest.mark.parametrize("window", [50, timedelta(hours=50)])
@pytest.mark.parametrize("step", [1, -1])
def test_a_window_holds_nothing_of_the_posts_that_left(window, step):
    dedup = Deduplicator(window=window)
    sizes = []
    for n in range(1280):
        dedup.add(at(n * step, f"Bus {n} is late at stop {n * 7} #route{n}"))
        if n % 20 == 0:
            sizes.append(len(pickle.dumps(dedup)))
    assert max(sizes[32:]) < 1.1 * max(sizes[:32])


def test_an_old_filling_of_a_crowded_template_is_still_found():
    fillings = [f"Quake of magnitude {n} felt north of Port Alder" for n in range(500)]
    dedup = Deduplicator()
    assert not any(originals(dedup, fillings))
    assert dedup.add(fillings[3].replace("Quake", "ICYMI: Earthquake")).duplicate_of == "3"


def test_threads_may_share_a_deduplicator():
    posts = [f"Bus {n // 8} is late at the harbour stop" for n in range(2000)]
    dedup, interval = Deduplicator(window=5000), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as threads:
            verdicts = list(threads.map(dedup.add, posts))
    finally:
        sys.setswitchinterval(interval)
    assert sorted(verdict.position for verdict in verdicts) == list(range(2000))
    assert sum(verdict.duplicate_of is None for verdict in verdicts) == 250


def test_a_list_is_judged_lazily_and_a_stream_is_not_read_ahead():
    dedup, stream = Deduplicator(), iter([NEWS, "Road closed"])
    verdicts = dedup.add_many([NEWS, NEWS, 7])
    assert (next(verdicts).position, dedup.position) == (0, 1)
    assert next(verdicts).duplicate_of == "0"
    with pytest.raises(SpacyMsaError):
        next(verdicts)
    assert next(dedup.add_many(stream)).duplicate_of == "0"
    assert list(stream) == ["Road closed"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda saved: saved[:-9], "damaged"),
        (lambda saved: saved.splitlines(keepends=True)[0], "0 of its 1 posts"),
        (lambda saved: saved.replace(b'"version":3', b'"version":4'), "Upgrade"),
        (lambda saved: saved.replace(b'"spaces":null', b'"spaces":5'), "damaged"),
        (lambda saved: saved.replace(b'"window":null', b'"window":[]'), "damaged"),
        (lambda saved: saved.replace(b'"id":"0"', b'"id":{}'), "damaged"),
        (lambda saved: pickle.dumps(saved), "not in the spacy-msa-dedup-state format"),
        (lambda saved: b"", "not in the spacy-msa-dedup-state format"),
    ],
)
def test_a_spoilt_state_is_refused(tmp_path, spoil, message):
    dedup, path = Deduplicator(), tmp_path / "state"
    dedup.add(f"{NEWS} \ud83d")
    dedup.save(path)
    assert Deduplicator.load(path).add(f"{NEWS} \ud83d").duplicate_of == "0"
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(SpacyMsaError, match=message):
        Deduplicator.load(path)


def test_window_sizes_are_read_as_people_type_them():
    sizes = {"100,000": 100_000, "6h": timedelta(hours=6), "1.5 days": timedelta(hours=36)}
    assert {written: parse_size(written) for written in sizes} == sizes
    for written in ("6 months", "1.5", "-3", "6M", "h"):
        with pytest.raises(SpacyMsaError, match="Cannot read the window"):
            parse_size(written)


def test_any_post_of_a_group_can_stand_for_it():
    posts = [at(2, f"RT @a: {NEWS[:33]}…"), at(3, f"RT @a: {NEWS}"), at(1, NEWS)]
    assert representatives(posts) == [0, 1, 1]
    assert representatives(posts, keep="earliest") == [2, 2, 2]
    assert representatives(posts, keep="fullest") == [1, 1, 1]
