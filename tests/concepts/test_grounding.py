import json
import pickle
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from spacy_msa import (
    ConceptSpace,
    Normalizer,
    Post,
    SpacyMsaError,
    VectorTable,
    build_space,
    load_measure,
    read_posts,
)
from spacy_msa.concepts.finder import ConceptFinder
from spacy_msa.concepts.inventory import load_inventory
from spacy_msa.reading.reader import Reader
from spacy_msa.vectors.encoder import Embedder

HERE = Path(__file__).parent
CASES = list(map(json.loads, (HERE / "cases.jsonl").read_text().splitlines()))
POSTS = [post.text for post in read_posts(HERE.parents[1] / "examples" / "posts.jsonl")]
GERMAN = "Die Kinder sind im Boot, und der Brand war bald vorbei"


@pytest.fixture(scope="module")
def wordnet():
    return ConceptSpace.load("wordnet")


def names(space, text, **options):
    return [concept.title.partition(" (")[0] for concept in space.concepts(text, **options)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["one_of"][0])
def test_the_strongest_concepts_are_sensible(wordnet, case):
    titles = [concept.title for concept in wordnet.concepts(case["text"], limit=5)]
    assert any(part in title.lower() for title in titles[:3] for part in case["one_of"])
    assert not [t for t in titles for w in case["none_of"] if re.search(rf"\b{re.escape(w)}\b", t)]
    assert len({title.partition(" (")[0] for title in titles}) == len(titles)


def test_the_post_chooses_the_sense(wordnet):
    def bank(text):
        return next(c.title for c in wordnet.concepts(text) if c.words == ["bank"])

    assert bank("We sat on the grassy bank of the river, by the water") == "bank (slope)"
    assert "financial" in bank("The bank refused my mortgage loan")


@pytest.mark.parametrize(
    ("text", "name", "words"),
    [
        ("They charged my credit cards twice", "credit card", ["credit cards"]),
        ("Stuck in #NewYork", "New York", ["new york"]),
        ("Thousands were evacuated", "evacuation", ["evacuated"]),
        ("They gave him first aid", "first aid", ["first aid"]),
        ("The New Yorkers are ready", "New Yorker", ["new yorkers"]),
        ("Aid reaches Aleppo", "Aleppo", ["aleppo"]),
        ("Earthquake! The biggest quake in years", "earthquake", ["earthquake", "quake"]),
    ],
)
def test_a_concept_names_the_words_that_ground_it(wordnet, text, name, words):
    found = {c.title.partition(" (")[0]: sorted(c.words) for c in wordnet.concepts(text)}
    assert found[name] == words


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Trump wins the card game", "trump"),
        ("The beach was wrecked by Sandy", "sandy"),
        ("A speech by Bush on the forest", "bush"),
        ("My new phone from Apple", "apple"),
        ("A book by Smith", "smith"),
        ("Sadly it is honestly raining", "honestly"),
    ],
)
def test_names_and_adverbs_get_no_sense(wordnet, text, word):
    assert not [concept for concept in wordnet.concepts(text) if word in concept.words]


def test_the_same_word_without_its_capital_is_no_name(wordnet):
    assert "apple" in names(wordnet, "I ate an apple")


def test_a_post_in_another_language_gets_the_concepts_of_its_translation(wordnet, sky):
    assert {"boat", "fire"} <= set(names(wordnet, GERMAN))
    assert "boot" in map(str.lower, names(wordnet, GERMAN, language="en"))
    assert wordnet.concepts(Post("gift", language="sv")) == []
    assert sky.concepts("Sun", language="de") == []


def test_a_space_in_another_language_serves_its_posts(write, tmp_path):
    articles = {
        "Verlorenes Gepäck": "Koffer weg",
        "Erstattung": "Geld zurück",
        "Verspätung": "spät",
    }
    file = write([{"title": title, "text": text} for title, text in articles.items()])
    space = build_space(file, output=tmp_path / "hilfe")
    (concept,) = space.concepts("Wo ist denn mein Koffer? Ich habe ihn nicht")
    assert (concept.title, concept.words) == ("Verlorenes Gepäck", ["koffer"])


def test_an_article_that_the_post_names_beats_one_that_only_uses_its_words(sky):
    first, *rest = sky.concepts("Is the moon out?")
    assert (first.title, first.words) == ("Moon", ["moon"])
    assert all(concept.implicit and concept.words == ["moon"] for concept in rest)


def test_a_large_space_gives_no_chance_hits_or_implied_concepts(sky, monkeypatch):
    assert "Tide" in names(sky, "rise")
    monkeypatch.setattr("spacy_msa.concepts.articles.SMALL_SPACE", 2)
    assert names(sky, "rise") == []
    assert names(sky, "the moon") == ["Moon"]


@pytest.mark.parametrize("name", ["wordnet", "sky"])
def test_concepts_are_grounded_distinct_and_independent_of_the_batch(request, name):
    space, chance = request.getfixturevalue(name), random.Random(0)
    words = " ".join([*POSTS, "moon sun tide star light coffee " * 40]).split()
    texts = [" ".join(chance.choices(words, k=chance.randint(0, 25))) for _ in range(60)]
    together = space.concepts_many(texts)
    assert together == list(map(space.concepts, texts))
    assert sum(map(bool, together)) > 30
    for text, concepts in zip(texts, together, strict=True):
        said = " ".join(term.word for term in Reader().read(text).terms if term.word != "-")
        assert all(c.words and all(word in said for word in c.words) for c in concepts)
        weights = [concept.weight for concept in concepts]
        assert weights == sorted(weights, reverse=True)
        assert all(0 < weight <= 1 for weight in weights)
        assert len({concept.id for concept in concepts}) == len(concepts)


def test_a_full_cache_and_threads_change_nothing(wordnet, monkeypatch):
    expected = wordnet.concepts_many(POSTS[:20])
    load_inventory()._vectors.cache_clear()
    monkeypatch.setattr("spacy_msa.reading.steps.BUDGET", 0)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(wordnet.concepts, POSTS[:20])) == expected


def test_an_encoder_that_fails_once_spoils_no_later_post(wordnet):
    class Flaky:
        is_down = True

        def encode(self, texts):
            if self.is_down and "tornado" in texts:
                raise ConnectionError
            return [[len(text) % 7, 1.0, 2.0] for text in texts]

    with pytest.raises((ConnectionError, SpacyMsaError)):
        wordnet.concepts("a tornado", encoder=(encoder := Flaky()))
    encoder.is_down = False
    assert wordnet.concepts("a tornado", encoder=encoder)[0].words == ["tornado"]


def test_plain_and_compiled_kernels_agree(wordnet, kernels):
    found = []
    for form in ("plain", "compiled"):
        kernels(form)
        found.append(wordnet.concepts_many([*POSTS[:60], "", GERMAN, "ABC and NASA in New York"]))
    assert found[0] == found[1]


def test_plain_and_compiled_kernels_give_one_raw_ranking(wordnet, kernels):
    found = []
    for form in ("plain", "compiled"):
        kernels(form)
        ranked = wordnet.concepts_many(["solar eclipse", "", "a flood"], max_explicit=40)
        found.append((ranked, load_measure("msa").score("solar eclipse", "the sun")))
    assert found[0] == found[1]


@pytest.mark.parametrize("raw", [False, True])
def test_a_few_posts_do_not_wait_for_numba(raw):
    script = (
        f"import spacy_msa as m, sys; m.ConceptSpace.load('wordnet').concepts('A flood', raw={raw})"
    )
    subprocess.run(
        [sys.executable, "-c", f"{script}; assert 'numba' not in sys.modules"], check=True
    )


def test_the_prebuilt_rows_give_the_vectors_of_their_texts():
    inventory, table = load_inventory(), VectorTable.load()
    places = np.arange(0, len(inventory.texts.starts) - 1, 2000)
    prebuilt = table.sums(inventory._built_rows(table.fingerprint).take(places))
    assert (prebuilt == Embedder().phrases(inventory.decoded(places))).all()
    assert prebuilt.any()


def test_every_concept_has_a_title_without_a_numbered_label(wordnet):
    titles = load_inventory().titles
    assert len(titles) == len(wordnet)
    assert not [title for title in titles if re.search(r" \d+\)$", title)]


def test_raw_or_a_parameter_gives_the_ranking_of_msa(wordnet):
    raw = wordnet.concepts("tornado", raw=True)
    assert len(raw) > 20
    assert raw == wordnet.concepts("tornado", max_explicit=wordnet.parameters.max_explicit)
    assert names(wordnet, "tornado", max_explicit=9, raw=False) == ["tornado"]
    assert names(wordnet, "tornado", saturation=0.5) == ["tornado"]


def test_a_normaliser_and_an_encoder_apply(wordnet):
    class Riverside:
        def encode(self, texts):
            return [[float("slope" in text or "loan" in text), 0.1] for text in texts]

    mine = Normalizer(replacements={"zq": "earthquake"})
    assert names(wordnet, "a zq", normalizer=mine) == ["earthquake"]
    found = wordnet.concepts("the bank and a loan", encoder=Riverside())
    assert "bank (slope)" in [concept.title for concept in found]


@pytest.mark.parametrize(
    "options",
    [
        {"raw": "yes"},
        {"limit": -1},
        {"encoder": 3},
        {"normalize": False, "normalizer": Normalizer()},
    ],
)
def test_a_wrong_option_is_named(wordnet, options):
    with pytest.raises(SpacyMsaError, match=next(iter(options))):
        wordnet.concepts("rain", **options)


def test_a_finder_can_be_sent_to_another_process():
    finder, batch = ConceptFinder.open(), Reader().batch(["solar eclipse"])
    assert pickle.loads(pickle.dumps(finder)).find(batch) == finder.find(batch) != [[]]


@pytest.mark.parametrize("text", ["Of course", "I am at home", "I shall do my best"])
def test_idioms_and_small_talk_have_no_concepts(wordnet, text):
    assert wordnet.concepts(text) == []
