import json
import os
import pickle
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest
import spacy
from spacy.cli.package import package
from spacy.tokens import Doc, DocBin

import spacy_msa
from spacy_msa.errors import StorageError

POSTS = ["RT @ann: sooo #happyfriday, a zonk 😍", "An eclipse of the sun on Friday", "", "football"]


def annotations(docs):
    return [
        (
            doc._.tweet_normalized,
            doc._.tweet_changes,
            [token._.tweet_normalized for token in doc],
            [(span.text, span.label_) for span in doc.spans["tweet"]],
            doc._.msa_concepts,
            {name: row.sum() for name, row in doc._.msa_vectors.items()},
            doc._.similarity_msa(docs[1]),
            doc[:5]._.similarity_msa(docs[1]),
            doc._.similarity_stasis(docs[1]),
            doc._.similarity_hybrid(docs[1]),
        )
        for doc in docs
    ]


def config(space):
    """Nothing here is a default, so that losing any of it shows."""
    return {
        "tweet_normalizer": {"mentions": "keep", "replacements": {"zonk": "eclipse"}},
        "msa_concepts": {"spaces": ["wordnet", str(space)], "max_explicit": 7},
        "stasis": {"semantic_weight": 0.5},
    }


@pytest.fixture(scope="module")
def nlp(space):
    return spacy_msa.load(config=config(space))


@pytest.fixture(scope="module")
def expected(nlp):
    return annotations(list(nlp.pipe(POSTS)))


@pytest.fixture(scope="module")
def saved(space, tmp_path_factory):
    """A saved pipeline that has been moved, and whose space is gone from where it was."""
    folder = tmp_path_factory.mktemp("saved")
    shutil.copytree(space, folder / "sky")
    spacy_msa.load(config=config(folder / "sky")).to_disk(folder / "first")
    shutil.rmtree(folder / "sky")
    return (folder / "first").rename(folder / "nlp")


def run(script, *args, **environment):
    command = [sys.executable, "-c", script, *map(str, args)]
    done = subprocess.run(command, capture_output=True, env=os.environ | environment, timeout=300)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def through_docbin(docs):
    data = DocBin(docs=docs, store_user_data=True).to_bytes()
    return list(DocBin().from_bytes(data).get_docs(spacy.vocab.Vocab()))


def through_bytes(docs):
    return [Doc(spacy.vocab.Vocab()).from_bytes(doc.to_bytes()) for doc in docs]


def through_pickle(docs):
    return pickle.loads(pickle.dumps(docs))


@pytest.mark.parametrize("journey", [through_docbin, through_bytes, through_pickle])
def test_docs_keep_their_results(nlp, expected, journey):
    assert annotations(journey(list(nlp.pipe(POSTS)))) == expected


def test_stored_concepts_are_not_searched_for_again(nlp, monkeypatch):
    docs = through_docbin(list(nlp.pipe(POSTS)))
    monkeypatch.delattr("spacy_msa.concepts.finder.choose_senses")
    assert docs[0]._.msa_concepts
    assert docs[0]._.similarity_msa(docs[1]) > 0


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_worker_processes(nlp, expected, method, monkeypatch):
    monkeypatch.setattr(spacy.language, "mp", spacy.language.mp.get_context(method))
    assert annotations(list(nlp.pipe(POSTS, n_process=2, batch_size=2))) == expected


LUCENE_WORKERS = """
import spacy, sys
nlp = spacy.blank("en")
nlp.add_pipe("msa_concepts", config={"spaces": [sys.argv[1]]})
for attempt in ("before Java starts", "after"):
    try:
        docs = nlp.pipe(["the moon"] * 8, n_process=2, batch_size=2)
        print({doc._.msa_concepts[0].title for doc in docs})
    except ValueError as error:
        print(str(error).strip().splitlines()[-1])
    nlp("the sun")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not fork")
def test_lucene_in_forked_workers_works_or_fails_at_once(articles, tmp_path):
    if not find_spec("pyserini"):
        pytest.skip("Pyserini is not installed")
    run(
        "from spacy_msa.cli.main import main; exit(main())",
        "build",
        articles,
        "--engine",
        "lucene",
        "-o",
        tmp_path / "sky",
    )
    before, after = run(LUCENE_WORKERS, tmp_path / "sky").decode().splitlines()
    assert before == "{'Eclipse'}"
    assert "n_process=1" in after


def test_a_pipeline_survives_pickling_and_bytes(nlp, expected):
    for copy in (through_pickle(nlp), spacy_msa.load().from_bytes(nlp.to_bytes())):
        assert annotations(list(copy.pipe(POSTS))) == expected


def test_a_saved_pipeline_needs_none_of_the_old_paths_and_saves_again(saved, expected, tmp_path):
    spacy.load(saved).to_disk(saved)
    assert annotations(list(spacy.load(saved).pipe(POSTS))) == expected


def test_loading_can_override_the_config(saved):
    nlp = spacy.load(saved, config={"components.msa_concepts.expand": False})
    assert {(c.space, c.implicit) for c in nlp(POSTS[1])._.msa_concepts} == {
        ("wordnet", False),
        ("sky", False),
    }


def test_files_that_the_config_names_are_saved_too(pipeline, tmp_path):
    weights, settings = tmp_path / "weights.json", tmp_path / "settings.json"
    spacy_msa.load_measure("hybrid").save(weights)
    weights.write_text(json.dumps(json.loads(weights.read_text()) | {"intercept": 3}))
    tuned = {"format": "spacy-msa settings", "version": 1}
    settings.write_text(json.dumps(tuned | {"spaces": {"wordnet": {"max_explicit": 2}}}))
    score = spacy_msa.similarity(*POSTS[:2], weights=weights)
    nlp = pipeline(
        msa_concepts={"settings": str(settings)}, hybrid_similarity={"weights": str(weights)}
    )
    nlp.to_disk(tmp_path / "nlp")
    weights.unlink()
    settings.unlink()
    a, b = spacy.load(tmp_path / "nlp").pipe(POSTS[:2])
    assert a._.similarity_hybrid(b) == score != spacy_msa.similarity(*POSTS[:2])
    assert sum(not concept.implicit for concept in a._.msa_concepts) == 2


@pytest.mark.parametrize("in_file", [False, True])
def test_word_lists_with_the_config_formats_own_symbols(pipeline, tmp_path, in_file):
    (tmp_path / "words.tsv").write_text("#zonk\teclipse\n")
    table = str(tmp_path / "words.tsv") if in_file else {"#zonk": "eclipse"}
    nlp = pipeline(tweet_normalizer={"replacements": table, "protect": ["$AAPL", "#NewYear"]})
    nlp.to_disk(tmp_path / "nlp")
    (tmp_path / "words.tsv").unlink()
    for each in (nlp, spacy.load(tmp_path / "nlp")):
        assert each("#zonk $AAPL #NewYear")._.tweet_normalized == "eclipse $AAPL #NewYear"


def test_a_packaged_pipeline_runs_from_its_wheel_alone(saved, expected, tmp_path):
    package(saved, tmp_path, name="sky", version="1.0", create_sdist=False)
    # Its own build step would download setuptools.
    run("from build.__main__ import entrypoint; entrypoint()", "-wn", tmp_path / "en_sky-1.0")
    (wheel,) = tmp_path.glob("*/dist/*.whl")
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    shutil.rmtree(wheel.parents[1])
    metadata = next((tmp_path / "site").glob("*.dist-info/METADATA")).read_text()
    assert "requires-dist: spacy-msa" in metadata.lower().replace("_", "-")
    script = "import spacy, sys; print(spacy.load('en_sky')(sys.argv[1])._.msa_concepts)"
    printed = run(script, POSTS[1], PYTHONPATH=str(tmp_path / "site"))
    assert printed.decode().strip() == str(expected[1][4])


def test_a_process_without_the_components_reads_stored_docs(nlp, expected, tmp_path):
    DocBin(docs=nlp.pipe(POSTS), store_user_data=True).to_disk(tmp_path / "docs.spacy")
    script = """import spacy, sys
a, b, *_ = spacy.tokens.DocBin().from_disk(sys.argv[1]).get_docs(spacy.blank("en").vocab)
print(a._.similarity_msa(b))"""
    assert float(run(script, tmp_path / "docs.spacy")) == expected[0][6]


def test_a_missing_space_is_named_at_the_first_doc(pipeline):
    nlp = pipeline(msa_concepts={"spaces": ["no/such/space"]})
    with pytest.raises(StorageError, match="no/such/space"):
        nlp("sun")


def test_a_doc_whose_space_has_changed_is_refused(nlp):
    doc = nlp("sun")
    *head, options, result = doc.user_data[key := ("._.", "spacy_msa.msa_concepts", 0, None)]
    doc.user_data[key] = *head, options.replace('"fingerprint":"', '"fingerprint":"old'), result
    with pytest.raises(StorageError, match="is gone or has changed"):
        _ = doc._.msa_concepts


def test_damaged_and_newer_data_are_refused(nlp):
    doc, component = nlp("sun"), nlp.get_pipe("stasis")
    doc.user_data["._.", "spacy_msa.tweet_normalizer", 0, None] = (99,)
    with pytest.raises(StorageError, match="Upgrade"):
        _ = doc._.tweet_normalized
    with pytest.raises(StorageError, match="Upgrade"):
        component.from_bytes(component.to_bytes().replace(b'"version": 1', b'"version": 99'))
    with pytest.raises(StorageError, match="damaged"):
        component.from_bytes(component.to_bytes()[:20])
