import json
import math
from datetime import date
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_msa import Normalizer, Post, PostIndex, SpacyMsaError
from spacy_msa.reading import steps
from spacy_msa.search import kernels, word_index

CASES = [
    json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_bytes().splitlines()
]
POSTS = [
    Post("My suitcase never arrived and nobody can find it", time="2024-03-01", author="ann"),
    Post("The airline lost my luggage again", time="2024-03-02", author="Bo"),
    Post("RT @Bo: The airline lost my luggage again", time="2024-03-03", author="cy"),
    Post("Power cut at the hospital, generators running", time="2024-03-04", author="ann"),
    Post("They cut the power to the old mill", time="2024-03-05", author="di"),
    Post("Thanks @HarbourRescue for saving our dog #StormEllen", time="2024-03-06", author="Bo"),
    Post("Die Straßen sind wegen Hochwasser gesperrt", time="2024-03-07", author="eva"),
    Post("To be or not to be"),
    Post(""),
]


@pytest.fixture(scope="module")
def index():
    return PostIndex(POSTS)


def ids(hits):
    return [int(hit.post.id) for hit in hits]


class Blank:
    def encode(self, texts):
        return np.zeros((len(texts), 4))


class Letters:
    def encode(self, texts):
        return [[text.count(letter) - 1 for letter in "aeioulst"] for text in texts]


def test_words_come_first_and_meaning_finds_the_rest(index):
    hits = index.search("lost luggage")
    assert ids(hits) == [1, 0]
    assert 1 >= hits[0].score > hits[1].score > 0
    assert hits[0].reason == "matches lost, luggage"
    assert "luggage ~ suitcase" in hits[1].reason


def test_copies_fold_into_one_hit_among_those_that_the_filters_allow(index):
    assert index.search("lost luggage")[0].copies == 1
    assert ids(index.search("lost luggage", 2, fold_copies=False)) == [1, 2]
    assert [(h.post.id, h.copies) for h in index.search("lost luggage", author="@CY")] == [("2", 0)]


def test_a_thousand_copies_do_not_crowd_out_other_posts():
    posts = [*(f"RT @user{n}: Flood warning" for n in range(1000)), "A flood of complaints today"]
    assert [hit.copies for hit in PostIndex(posts).search("flood warning", 2)] == [999, 0]


@pytest.mark.parametrize("query", ['"power cut"', "“POWER CUT” mill", '"at the hospital"'])
def test_a_quoted_phrase_must_appear(index, query):
    assert ids(index.search(query)) == [3]
    assert set(ids(index.search("power cut"))) == {3, 4}


def test_quotes_within_a_whole_post_are_its_own(index):
    text = 'A nurse said "we are in the dark" after the power cut at the city hospital last night'
    assert ids(index.search(text))[0] == 3
    assert ids(index.search(Post('"Dark" at the hospital in a power cut')))[0] == 3
    assert index.search('"cut power"') == []


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("#stormellen", 5),
        ("storm Ellen", 5),
        ("@harbourrescue", 5),
        ("harbour rescue", 5),
        ("Strasse", 6),
        ('"straßen sind"', 6),
        ("to be or not to be", 7),
    ],
)
def test_tags_handles_other_languages_and_function_words_are_found(index, query, found):
    assert ids(index.search(query))[0] == found


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_a_word_is_found_as_people_type_it(case):
    assert ids(PostIndex(case["posts"]).search(case["query"]))[0] == case["first"]


@pytest.mark.parametrize(
    "query", ["relief.org/map", "http://www.relief.org/map/", "see https://relief.org/map"]
)
def test_a_link_is_found_with_or_without_its_frame(query):
    posts = ["Maps: https://relief.org/maps", "Sandbags at https://relief.org/map"]
    hit = PostIndex(posts).search(query)[0]
    assert (hit.post.id, hit.reason.split(";")[0]) == ("1", "matches https://relief.org/map")


def test_a_name_of_function_words_counts_beside_other_words():
    posts = ["Who has the tickets", "Selling two tickets to see The Who in Leeds tomorrow"]
    assert ids(PostIndex(posts).search("The Who tickets"))[0] == 1


def test_a_stem_in_another_language_matches_only_its_posts():
    posts = ["The car is red", "Le mie care amiche sono arrivate ieri sera"]
    hits = PostIndex(posts).search("care", threshold=0)
    assert [hit.post.id for hit in hits if hit.reason.startswith("matches")] == ["1"]


def test_each_post_is_read_once(monkeypatch):
    """Only a post that may be a copy, or personal, is looked at again."""
    read, real = [], steps.read
    monkeypatch.setattr(steps, "read", lambda *given: read.extend(given[1]) or real(*given))
    texts = ["Bridge closed at Elm Road", "Sandbags are free at the depot", "Trains run late"]
    PostIndex(texts)
    assert list(map(read.count, texts)) == [1, 1, 1]


def test_a_word_in_a_handle_is_one_more_use_of_that_word():
    posts = ["@HarbourRescue harbour", "harbour harbour rescue @x"]
    first, second = PostIndex(posts, encoder=Blank()).search("harbour", fold_copies=False)
    assert first.score == second.score


@pytest.mark.parametrize("query", ["quantum chromodynamics", "chocolate cake recipe", "?!"])
def test_a_query_that_matches_nothing_gets_nothing(index, query):
    assert index.search(query) == []


def test_filters(index):
    def allowed(**filters):
        return sorted(ids(index.search("power", threshold=0, fold_copies=False, **filters)))

    assert allowed(since=date(2024, 3, 2), until="2024-03-04") == [1, 2]
    assert allowed(author=["ANN", "di"]) == [0, 3, 4]
    assert allowed(language="de") == [6]
    assert allowed(author="nobody") == []


def test_a_score_does_not_depend_on_the_batch_or_on_how_the_index_was_filled(index, tmp_path):
    grown = PostIndex(POSTS[:2])
    grown.search("luggage")
    grown.save(tmp_path / "posts.index")
    grown = PostIndex.load(tmp_path / "posts.index")
    grown.add(POSTS[2])
    grown.add_many(POSTS[3:])
    queries = ["lost luggage", "power", "dog rescued"]
    assert list(grown.search_many(queries)) == [index.search(query) for query in queries]


def test_posts_added_one_at_a_time_are_counted_saved_and_found(index, tmp_path, monkeypatch):
    monkeypatch.setattr("spacy_msa.search.index.MOST_WAITING", 4)
    searched, saved = PostIndex(), PostIndex()
    for post in POSTS[:7]:
        searched.add(post)
        saved.add(post)
    assert len(saved) == 7
    saved.save(tmp_path / "i")
    for grown in (searched, PostIndex.load(tmp_path / "i")):
        assert ids(grown.search("Strasse"))[0] == 6
        assert grown.search("luggage") == PostIndex(POSTS[:7]).search("luggage")


def test_a_saved_index_keeps_its_posts_and_its_users_words(tmp_path):
    post = Post(
        "firies on site \ud83d", "a", "2024-03-01", {"likes": [3]}, "ann", "en", "https://x.test"
    )
    PostIndex([post], normalizer=Normalizer(replacements={"firies": "firefighters"})).save(
        tmp_path / "i"
    )
    [hit] = PostIndex.load(tmp_path / "i").search("firies")
    assert (hit.post, hit.reason) == (post, "matches firefighters")


@pytest.mark.parametrize(
    "old", [(b'"version":3', b'"version":2'), (b'"analysis":', b'"analysis":-')]
)
def test_an_older_index_is_read_again_but_keeps_a_models_vectors(tmp_path, old):
    class Counting(Letters):
        def encode(self, texts):
            seen.update(texts)
            return super().encode(texts)

    seen, fresh = set(), PostIndex(POSTS, encoder=Letters())
    fresh.save(path := tmp_path / "i.npz")
    arrays = dict(np.load(path))
    header = np.frombuffer(bytes(arrays["header"]).replace(*old), np.uint8)
    np.savez(path, **arrays | {"header": header, "keys": arrays["keys"][::-1]})
    migrated = PostIndex.load(path, encoder=Counting())
    assert seen.isdisjoint(post.text for post in POSTS)
    assert migrated.search("lost luggage") == fresh.search("lost luggage") != []


def test_an_index_needs_the_encoder_that_made_it(tmp_path):
    PostIndex(POSTS, encoder=Letters()).save(tmp_path / "i")
    assert ids(PostIndex.load(tmp_path / "i", encoder=Letters()).search("luggage"))[0] == 1
    with pytest.raises(SpacyMsaError, match="another encoder: model"):
        PostIndex.load(tmp_path / "i")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda a: {"uses": a["uses"] + 1000}, "do not agree"),
        (lambda a: {"keys": a["keys"] * 0}, "do not agree"),
        (lambda a: {"originals": a["originals"] - 1}, "do not agree"),
        (lambda a: {"vectors": a["vectors"][1:]}, "do not agree"),
        (lambda a: {"vectors": a["vectors"][:, :9]}, "are damaged"),
        (lambda a: {"keys": np.array([{}])}, "Cannot read the index"),
        (
            lambda a: {"header": list(bytes(a["header"]).replace(b'"version":3', b'"version":9'))},
            "Upgrade spacy-msa",
        ),
    ],
)
def test_a_damaged_or_newer_index_is_refused(index, tmp_path, change, message):
    index.save(tmp_path / "i.npz")
    arrays = dict(np.load(tmp_path / "i.npz"))
    arrays |= change(arrays)
    np.savez(tmp_path / "i.npz", **arrays | {"header": np.array(arrays["header"], np.uint8)})
    with pytest.raises(SpacyMsaError, match=message):
        PostIndex.load(tmp_path / "i.npz")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda index: index.search(" "), "query is empty"),
        (lambda index: index.search('""'), "query is empty"),
        (lambda index: index.search("a", k=0), "k is 0"),
        (lambda index: index.search("a", threshold=2), "from 0 to 1"),
        (lambda index: index.search("a", since="2025-01-01", until="2024-01-01"), "later until"),
        (lambda index: index.search_many("one string"), "Expected many"),
        (lambda _: PostIndex([]).search("a"), "no posts to search"),
        (lambda _: PostIndex(["a"]).search("a", since="2024-01-01"), "No post has a time"),
        (lambda _: PostIndex(["a"]).search("a", author="ann"), "No post has an author"),
        (lambda _: PostIndex.load(__file__), "Cannot read the index"),
    ],
)
def test_a_mistake_names_its_cause(index, call, message):
    with pytest.raises(SpacyMsaError, match=message):
        call(index)


@settings(max_examples=30)
@given(st.lists(st.lists(st.sampled_from("abcd"), min_size=1, max_size=6), min_size=1, max_size=8))
def test_the_words_are_scored_by_bm25(posts):
    names = {"a": "storm", "b": "river", "c": "bridge", "d": "road"}
    index = PostIndex([" ".join(map(names.get, post)) for post in posts], encoder=Blank())
    hits = index.search("storm river", len(posts), threshold=0, fold_copies=False)
    k1, b, mean = word_index.SATURATION, word_index.LENGTH_EFFECT, np.mean(list(map(len, posts)))
    holders = {word: max(1, sum(word in post for post in posts)) for word in "ab"}
    idf = {word: math.log(1 + (len(posts) - n + 0.5) / (n + 0.5)) for word, n in holders.items()}
    expected = [
        sum(
            idf[w]
            * post.count(w)
            * (k1 + 1)
            / (post.count(w) + k1 * (1 - b + b * len(post) / mean))
            for w in "ab"
        )
        / sum(idf.values())
        for post in posts
    ]
    # Without vectors, the words count one and a half times.
    scores = {at: 1 - math.exp(-1.5 * 0.8 * share) for at, share in enumerate(expected) if share}
    assert {int(hit.post.id): hit.score for hit in hits} == pytest.approx(scores, abs=1e-4)


def test_both_forms_of_the_kernel_give_the_same_hits(index, kernels):
    def hits(form):
        kernels(form)
        return list(index.search_many([*POSTS, "power", "Strasse"], 3, threshold=0))

    assert hits("plain") == hits("compiled")


@pytest.mark.parametrize("seed", range(8))
def test_the_loops_agree_with_numpy(seed):
    random = np.random.default_rng(seed)
    planes = random.integers(2**64, size=(4, 600), dtype=np.uint64)
    query = planes[:, 0].copy()
    distances = np.bitwise_count(planes ^ query[:, None]).sum(axis=0)
    found = np.zeros((2, 600), np.uint16)
    kernels.differing_bits.plain(found.ravel(), planes, np.array([~query, query]))
    assert found.tolist() == [(256 - distances).tolist(), distances.tolist()]
    distances = distances[:50]

    words = random.random(50, np.float32)
    evidence = words + np.cos(np.pi * distances / 256).clip(0)
    rough = kernels.rough_levels(words, distances.astype(np.uint16), 256, True) / 128
    assert rough[1:] == pytest.approx(evidence[1:], abs=0.05)

    rows, unit = random.integers(-127, 127, (50, 8), np.int8), np.full(8, 8**-0.5, np.float32)
    exact = words + (rows @ unit / np.linalg.norm(rows, axis=1)).clip(0)
    query = np.rint(unit * kernels.UNIT).astype(np.int16)
    found = [kernels.exact_evidence(*post, query, True) for post in zip(words, rows, strict=True)]
    assert found == pytest.approx(exact, abs=1e-4)

    levels = random.integers(90, size=300, dtype=np.int16)
    allowed = random.random(300) < 0.8 / (1 + seed)
    groups = random.integers(40, size=300, dtype=np.int32)
    bests = sorted(levels[allowed & (groups == group)].max() for group in set(groups[allowed]))
    expected = np.flatnonzero(allowed & (levels >= bests[-5]))
    assert sorted(kernels.shortlist(levels, allowed, groups, 5, 0)) == expected.tolist()
