"""The reader's kernels against the plain rules that they stand in for."""

import json
import random
import re
from itertools import pairwise
from string import ascii_lowercase

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from benchmarks.hashtag_features import best_split_of, features_of
from spacy_msa.io.storage import resource
from spacy_msa.lang.english.spelling import common_words
from spacy_msa.normalization.hashtag_model import tag_model
from spacy_msa.normalization.piece_maker import PieceMaker
from spacy_msa.normalization.pieces import NUMBER, WORD
from spacy_msa.normalization.rare_tokens import cut_token
from spacy_msa.normalization.settings import Settings
from spacy_msa.reading import records, steps
from spacy_msa.reading.analysis import analysis_of
from spacy_msa.reading.reader import Reader
from tests.reading.strategies import FRAGMENTS, any_posts

SETTINGS = Settings()


def cut_by_the_scanner(text):
    return [
        (kind, token.start() + start, token.start() + end)
        for token in re.finditer(r"[^ \t-\r]+", text)
        for kind, start, end, *_ in cut_token(token[0], SETTINGS, ())[1]
    ]


def test_the_kernel_cuts_as_the_scanner_does():
    draw = random.Random(0)
    texts = ["".join(draw.choices(FRAGMENTS, k=draw.randint(1, 7))) for _ in range(60_000)]
    starts, tokens = steps.tokens_of(SETTINGS, texts)
    found = [
        (WORD if k == NUMBER else k, *at) for k, *at in tokens[["kind", "start", "end"]].tolist()
    ]
    by_post = zip(texts, pairwise(starts.tolist()), strict=True)
    assert [text for text, (a, b) in by_post if found[a:b] != cut_by_the_scanner(text)] == []


def slipped(word, draw):
    at, letter = draw.randrange(len(word)), draw.choice(ascii_lowercase)
    return draw.choice(
        [
            word[:at] + word[at + 1 :],
            word[:at] + letter + word[at:],
            word[:at] + letter + word[at + 1 :],
            word[:at] + word[at] * 2 + word[at:],
            word[:at] + word[at : at + 2][::-1] + word[at + 2 :],
            word[0] + re.sub("[aeiou]", "", word[1:], count=2),
            re.sub("(ing|er|ight)$", draw.choice(["n", "en", "in", "a", "ah", "ite", "yt"]), word),
            draw.choice(["the", "for", "ha", "lo"]) + word,
            word + "'s",
            str(draw.randrange(3000)) + draw.choice(["", ".5", ",000", ":00"]),
            word,
        ]
    )


@pytest.mark.parametrize("language", ["en", "de", "tr", "ru"])
def test_a_word_that_the_kernel_settles_has_no_rule_and_the_plain_analysis(language):
    draw, analysis, maker = random.Random(1), analysis_of(language), PieceMaker(SETTINGS, language)
    common = [word for word in common_words() if word.isalpha() and word.isascii()]
    cases = str.lower, str.lower, str.upper, str.capitalize
    count = 20_000 if language == "en" else 2_000
    written = [draw.choice(cases)(slipped(draw.choice(common), draw) or "a") for _ in range(count)]
    batch, settled = Reader(language=language).read_many(written), 0
    for post, token in zip(batch, batch.tokens.values[batch.tokens.starts[:-1]], strict=True):
        if not token["option"] and token["end"] == len(post.text):
            (option,) = maker.options(WORD, post.text)
            (plain,), (term,) = analysis.terms_of(option.piece), post.all_terms
            row = batch.words[batch.starts[post.place]]
            assert option.piece.text == post.text
            assert (term.word, term.stem, term.is_shouted) == (
                plain.word,
                plain.stem,
                plain.is_shouted,
            )
            assert (row["kind"], row["zipf"]) == (plain.kind, pytest.approx(plain.zipf)), post.text
            settled += 1
    assert settled > count / 3


def facts(batch):
    arrays = batch.starts, batch.stems, batch.meanings, batch.kinds, batch.terms["flags"]
    words = [[(t.word, t.hashtag, t.start, t.end) for t in post.all_terms] for post in batch]
    return batch.languages, words, batch.bodies.tolist(), [array.tolist() for array in arrays]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(any_posts)
def test_plain_and_compiled_kernels_agree(kernels, monkeypatch, texts):
    found = []
    for form in ("plain", "compiled"):
        kernels(form)
        monkeypatch.setattr(steps, "_memory", steps._Memory())
        found.append(facts(Reader().read_many(texts)))
    assert found[0] == found[1]


def test_a_post_is_read_alike_whatever_was_read_before(monkeypatch):
    draw = random.Random(2)
    texts = [" ".join(draw.choices(FRAGMENTS, k=6)) for _ in range(3000)]
    found = []
    for order in (texts, texts[::-1]):
        monkeypatch.setattr(steps, "_memory", steps._Memory())
        for start in range(0, len(order), 100):
            Reader().read_many(order[start : start + 100])
        batch = Reader().read_many(texts)
        found.append((facts(batch), batch.words[["kind", "zipf", "shapes"]].tolist()))
    assert found[0] == found[1]


@given(any_posts)
def test_taking_back_corrections_is_reading_without_the_speller(texts):
    batch, reader = Reader().read_many([*texts, "my mesage"]), Reader().without_spelling()
    assert batch.has(records.CORRECTED).any()
    assert facts(batch.uncorrected()) == facts(reader.read_many(batch.texts))


WORDS = ["big", "Storm", "of", "the", "NYC", "ing", "2020", "a", "power", "cut"]


@given(st.lists(st.sampled_from(WORDS), min_size=2, max_size=3).map("".join))
def test_a_tag_s_split_has_the_score_of_its_features(tag):
    weights = json.loads(resource("hashtag_weights.json").read_bytes())

    def score_of(words):
        return sum(weights.get(name, 0) * value for name, value in features_of(words).items())

    score, words = best_split_of(tag, tag_model())
    assert "".join(words) == tag
    if set(words) <= set(WORDS):  # Any word may also be scored as an unknown one.
        assert score == pytest.approx(score_of(words))
