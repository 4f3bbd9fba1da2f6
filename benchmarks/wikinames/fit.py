"""`python -m benchmarks.wikinames.fit DATA`: fit resources/names/model.npz to the space."""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from spacy_msa import ConceptSpace
from spacy_msa.arrays.batching import batched
from spacy_msa.concepts.names import linking, records, spotting
from spacy_msa.concepts.names.candidates import candidates_in
from spacy_msa.concepts.names.finding import free_terms, rated_spans
from spacy_msa.concepts.names.model import ENDINGS, Model
from spacy_msa.concepts.names.regions import commonest_region, locate
from spacy_msa.concepts.names.spelling import folded, hashes
from spacy_msa.concepts.names.words import CAPITALS, usage_of, words_of
from spacy_msa.io.storage import resource
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.reader import Reader
from spacy_msa.reading.term import MENTION

from . import labelled
from .augmenting import augmented, with_storms
from .labelled import NO_NAME, Label, Labelled, kilometres
from .network import VECTOR_SIZE, Examples, train

LEAST_USES, LEAST_ZIPF = 12, 4.0  # Of a word that gets a vector, so that no rare name is learnt.
MOST_IN_NAMES = 0.1  # The share of such a word's uses, unless it is usually in lower case.
NEAR_KM = 161
PENALTY = 1.0
# The labelled posts seldom set a small town against a famous one, as "Paris, Texas" does. So these
# weights are held within bounds.
BOUNDS = {
    "in the next": (6, None),
    "not in the next": (None, -3),
    "in the region": (3.5, None),
    "in the region's country": (1, None),
    "abroad": (None, -1.5),
}


def fitting_posts(data: Path) -> list[Labelled]:
    places = [labelled.idrisi(data, part, "train") for part in ("mentions", "positions")]
    by_text = {post.text: post for part in places for post in part}
    return [*labelled.typed(data), *labelled.neel(data), *by_text.values()]


def fit(posts: list[Labelled]) -> Model:
    space = ConceptSpace.load("wikinames")
    words, shown = _common_words(list(map(with_storms, posts))), augmented(posts, space)
    blank = Model(words, np.zeros((ENDINGS + len(words), VECTOR_SIZE), np.int8), *[None] * 3)
    parts = [_examples(batch, some, space, blank) for batch, some in _batches(shown)]
    model = train(Examples(*map(np.concatenate, zip(*parts, strict=True))), blank)
    return replace(model, link_weights=fit_links(posts, space, model))


def _batches(posts: list[Labelled]) -> Iterator[tuple[Batch, list[Labelled]]]:
    for some in batched(posts, 1024):
        yield Reader(language="en").read_many([post.text for post in some]), some


def _common_words(posts: list[Labelled]) -> np.ndarray:
    counts, in_names = Counter(), Counter()
    for batch, some in _batches(posts):
        is_common = (batch.words["zipf"] >= LEAST_ZIPF) & (batch.kinds < int(MENTION))
        counts.update(batch.words["word"][is_common].tolist())
        capitals = usage_of(hashes(folded(batch.spellings))[0])[:, CAPITALS]
        for at in (is_common & (capitals > 0)).nonzero()[0].tolist():
            start, labels = batch.terms[at]["start"], some[batch.owners[at]].labels
            in_names[batch.words["word"][at]] += any(a <= start < b for a, b, *_ in labels)
    common = (word for word, count in counts.items() if count >= LEAST_USES)
    return np.array(sorted(w for w in common if in_names[w] <= MOST_IN_NAMES * counts[w]))


def _labels(
    batch: Batch, posts: list[Labelled], spans: np.ndarray
) -> Iterator[tuple[Label | None, bool]]:
    """The label that each span is, if any, and whether it touches one."""
    spelt = []
    for post in posts:
        texts = [post.text[label.start : label.end] for label in post.labels]
        spelt.append(hashes(folded(texts))[0].tolist())
    first, last = batch.terms[spans["first"]], batch.terms[spans["last"]]
    is_plain = (first["tag"] | last["tag"]) == 0
    columns = spans["post"], spans["letters"], first["start"], last["end"], is_plain
    for number, letters, start, end, plain in zip(*(c.tolist() for c in columns), strict=True):
        post, found, touches = posts[number], None, False
        for label, own in zip(post.labels, spelt[number], strict=True):
            if label.start < end and start < label.end:
                touches = True
                is_same = (
                    plain
                    and start == label.start
                    and post.text[label.end : end].lower() in ("", "'s", "’s", ".")
                )
                if own == letters or (is_same and end >= label.end - 1):
                    found = label
        yield found, touches


def _examples(batch: Batch, posts: list[Labelled], space: ConceptSpace, blank: Model) -> Examples:
    words, table = words_of(batch, blank), space.names
    spans = candidates_in(batch, words.spellings, free_terms(batch), table.aliases, table.links)
    allowed = np.zeros((len(spans), len(records.KINDS)), bool)
    is_tag = (batch.tags != 0) | (batch.kinds == int(MENTION))
    has_tag = (is_tag[spans["first"]] | is_tag[spans["last"]]).tolist()
    sure_kinds = _sure_kinds(spans, space).tolist()
    for row, (label, touches) in enumerate(_labels(batch, posts, spans)):
        post, sure = posts[spans["post"][row]], sure_kinds[row]
        if label or (touches and (post.has_tags_labelled or not has_tag[row])):
            allowed[row, label.kinds if label else NO_NAME] = True
        elif sure and len(post.unlabelled) > 2:
            allowed[row, sure] = sure in post.unlabelled
        elif post.has_tags_labelled or not has_tag[row]:
            allowed[row, post.unlabelled] = True
    spans, allowed = spans[allowed.any(axis=1)], allowed[allowed.any(axis=1)]
    vectors = np.append(words.spellings["vector"], -1)[spotting.neighbours_of(batch, spans)]
    return Examples(spotting.features_of(batch, words, spans, table), vectors, allowed)


def _sure_kinds(spans: np.ndarray, space: ConceptSpace) -> np.ndarray:
    """The kind of each span that is a famous thing's title, with its capitals, or else NO_NAME.

    These stand in for the labels of kinds that a set leaves out, and excuse those that it missed.
    """
    links = space.names.links[spans["start"]]
    things = space.names.things[links["thing"]]
    is_sure = (spans["count"] > 0) & (links["form"] <= records.BASE) & (things["fame"] > 2)
    is_sure &= (spans["capitals"] == spans["length"]) & (things["kind"] != records.NAME)
    is_distinct = (spans["length"] > 1) | (usage_of(spans["letters"])[:, CAPITALS] > 8)
    return things["kind"] * (is_sure & is_distinct)


def fit_links(posts: list[Labelled], space: ConceptSpace, model: Model) -> np.ndarray:
    """The evidence of other names depends on the weights, so they are fitted in rounds."""
    linked = [post for post in posts if any(label.title is not None for label in post.labels)]
    located = [post for post in posts if any(label.position for label in post.labels)]
    cases = [_links(*each, space, model) for each in _batches(linked + located)]
    cases = [(*case, linking.NOWHERE) for case in cases]
    weights = np.zeros(cases[0][0].features.shape[1] + len(linking.EVIDENCE))
    for _ in range(2):
        weights = _round(cases, weights)
    for event in sorted({post.topic for post in located}):
        own = [post for post in located if post.topic == event]
        for batch, some in _batches(own):
            found = commonest_region([batch], [space], replace(model, link_weights=weights))
            cases.append((*_links(batch, some, space, model), locate(found, [space])[0]))
    return _round(cases, weights)


def _links(batch: Batch, posts: list[Labelled], space: ConceptSpace, model: Model) -> tuple:
    """The options of the names that the model finds, the right ones, and the labelled names."""
    spans, kinds, chances = rated_spans(
        batch, words_of(batch, model), free_terms(batch), space, model
    )
    chosen = spotting.best_spans(batch, spans, chances)
    names, kinds = spans.take(chosen), kinds[chosen]
    options = linking.options_of(batch, names, kinds, space.names)
    is_right, is_judged = np.zeros(len(options.owners), bool), np.zeros(len(names), bool)
    for row, (label, _) in enumerate(_labels(batch, posts, names)):
        span = slice(*options.starts[row : row + 2])
        things = options.things[span]
        if label and label.position:
            is_near = (
                kilometres(label.position, (things["latitude"], things["longitude"])) < NEAR_KM
            )
            is_near &= things["level"] > 0
            is_right[span] = is_near
            is_judged[row] = is_near.any() or not (things["level"] >= records.PROVINCE).any()
        elif label and label.title is not None:
            titles = [space.title(column).lower() for column in things["column"].tolist()]
            is_right[span] = [title == label.title.lower() for title in titles]
            is_renamed = label.title and any(
                _opening(label.title) == _opening(t) for t in titles[:1]
            )
            is_judged[row] = is_right[span].any() or not is_renamed
    return options, names, is_right, is_judged


def _opening(title: str) -> str:
    return title.lower().partition(" (")[0].partition(",")[0]


def _round(cases: list[tuple], weights: np.ndarray) -> np.ndarray:
    rows, owners, rights, done = [], [], [], 0
    for options, names, is_right, is_judged, region in cases:
        scores = options.features @ weights[: options.features.shape[1]]
        evidence = linking.evidence_for(options, names, linking.chances_of(options, scores), region)
        kept = is_judged[options.owners]
        rows.append(np.hstack([options.features, evidence])[kept])
        owners.append(options.owners[kept] + done)
        rights.append(is_right[kept])
        done += len(names)
    features, owner, right = map(np.concatenate, (rows, owners, rights))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp((features @ weights).clip(-60, 60))
        total = 1 + np.bincount(owner, odds)
        wanted = np.bincount(owner, odds * right) + (np.bincount(owner, right) == 0)
        slopes = odds / total[owner] - odds * right / wanted[owner]
        value = np.log(total / wanted).sum() + PENALTY / 2 * weights @ weights
        return value, slopes @ features + PENALTY * weights

    names = [""] * (len(weights) - len(linking.EVIDENCE)) + list(linking.EVIDENCE)
    bounds = [BOUNDS.get(name, (None, None)) for name in names]
    return minimize(loss, weights, jac=True, method="L-BFGS-B", bounds=bounds).x


if __name__ == "__main__":
    fitted = fit(fitting_posts(Path(sys.argv[1])))
    np.savez_compressed(resource("names", "model.npz"), **vars(fitted))
