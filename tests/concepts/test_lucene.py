"""Real Lucene. The test process starts Java once."""

import json
import multiprocessing
import subprocess
import sys
import tarfile
from hashlib import md5
from importlib.util import find_spec

import numpy as np
import pytest
import scipy.linalg

from spacy_msa import ConceptSpace, build_space
from spacy_msa.concepts.analyzer import porter
from spacy_msa.concepts.lucene import java
from spacy_msa.concepts.parameters import Parameters
from spacy_msa.concepts.ranking import TunedSpace
from spacy_msa.errors import InputError, MissingExtraError, SettingError, StorageError

pytestmark = pytest.mark.skipif(not find_spec("pyserini"), reason="Pyserini is not installed")

TEXT = (
    "Newton's technologies possibly changed archaeology, biology and 3.14 U.S. universities; "
    "they're incredibly generous, visibly nobly running analogies, e-mail and 1,000 ponies."
)
DOCUMENTS = [
    {"id": "7", "wikipedia_title": "Physics", "contents": TEXT, "anchors": [{}, {}]},
    {"id": "8", "contents": '"Horse"\nPonies and horses were running wild.', "see_also": ["Zebra"]},
    {"id": "9", "title": "Horse", "contents": "A gymnast vaults."},
]


@pytest.fixture(scope="module")
def space(corpus):
    return build_space(corpus.file, output=corpus.file.with_name("indexed"), engine="lucene")


def pyserini_index(folder, *options):
    java.lucene("util.Version")
    from pyserini.index.lucene import LuceneIndexer

    indexer = LuceneIndexer(args=["-index", str(folder), "-quiet", *options], threads=1)
    for document in DOCUMENTS:
        indexer.add_doc_raw(json.dumps(document))
    indexer.close()
    return folder


def weights(space, text, **parameters):
    return {each.title: each.weight for each in space.concepts(text, raw=True, **parameters)}


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"scoring": "bm25"},
        {"expand": False, "max_explicit": 3, "min_length": 900, "min_links": 4, "idf_power": 2},
    ],
)
def test_both_engines_give_the_same_vectors(corpus, space, changes):
    queries = [*corpus.queries, [f"w{n}" for n in range(300)]]
    tuned = (TunedSpace(s, Parameters(**changes)) for s in (space, corpus.space))
    found, expected = (each.vectors(queries).matrix(len(space)) for each in tuned)
    assert space.fingerprint == corpus.space.fingerprint
    assert found.toarray() == pytest.approx(expected.toarray(), rel=1e-5)


def test_the_index_stores_each_articles_title_length_and_links(corpus, space):
    from pyserini.index.lucene import LuceneIndexReader

    stored = json.loads(LuceneIndexReader(str(space.path / "lucene")).doc_raw("3"))
    record = corpus.records[3]
    expected = (record["title"], len(record["text"]), len(record["links"]))
    assert (stored["title"], stored["length"], stored["links"]) == expected


@pytest.mark.parametrize("prune", [None, 4])
def test_compiling_gives_the_very_arrays_of_a_direct_build(corpus, space, tmp_path, prune):
    built = [
        build_space(source, output=tmp_path / source.stem, prune=prune)
        for source in (space.path, corpus.file)
    ]
    compiled, direct = (s.manifest["files"] for s in built)
    assert compiled == direct  # Their names, sizes and checksums.


def test_our_porter_analyzer_is_lucenes(space):
    from pyserini.analysis import Analyzer, get_lucene_analyzer

    assert list(porter(TEXT)) == Analyzer(get_lucene_analyzer()).analyze(TEXT)


@pytest.mark.parametrize(
    ("options", "analyzer"), [([], "porter"), (["-stemmer", "none"], "unstemmed")]
)
def test_an_index_is_adopted_with_its_analyzer(tmp_path, options, analyzer):
    index = pyserini_index(tmp_path / "index", "-storeRaw", *options)
    adopted = build_space(index, output=tmp_path / "adopted", engine="lucene")
    compiled = build_space(index, output=tmp_path / "compiled")
    assert adopted.manifest["analyzer"] == analyzer
    text = "technologies, horses and a gymnast"
    assert set(weights(adopted, text)) == {"Physics", "Horse", "Horse (9)", "Zebra"}
    assert weights(compiled, text) == pytest.approx(weights(adopted, text), rel=1e-5)
    assert "Physics" not in weights(adopted, text, min_links=3)


def test_an_index_that_stores_nothing_has_ids_for_titles_and_takes_rules(tmp_path):
    (tmp_path / "rules.tsv").write_text("antecedent\tconsequent\n9\tSport\n")
    index, rules = pyserini_index(tmp_path / "index"), tmp_path / "rules.tsv"
    space = build_space(index, output=tmp_path / "space", engine="lucene", rules=rules)
    assert list(weights(space, "vaulting")) == ["9", "Sport"]


def test_an_unsupported_analyzer_is_refused(tmp_path):
    index = pyserini_index(tmp_path / "index", "-storeRaw", "-language", "de")
    with pytest.raises(InputError, match="analyzer"):
        build_space(index, output=tmp_path / "space", engine="lucene")


def test_a_prebuilt_index_is_downloaded_by_name(server, tmp_path, monkeypatch):
    offered = java.pyserini("prebuilt_index_info").TF_INDEX_INFO
    with tarfile.open(tmp_path / "kilt.tar.gz", "w:gz") as archive:
        archive.add(pyserini_index(tmp_path / "index", "-storeRaw"), "lucene-index.kilt")
    server.files["/kilt"] = packed = (tmp_path / "kilt.tar.gz").read_bytes()
    local = {"urls": [f"{server.url}/kilt"], "md5": md5(packed).hexdigest()}
    name = "wikipedia-kilt-doc"
    monkeypatch.setitem(offered, name, offered[name] | local)
    build_space(name, engine="lucene")
    assert list(weights(ConceptSpace.load(name), "Newton")) == ["Physics"]


def test_a_mistyped_index_is_named_by_a_process_that_has_not_started_java():
    command = [sys.executable, "-m", "spacy_msa", "build", "wikipedia-klit-doc", "--name", "kilt"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    assert "use one of: wikipedia-kilt-doc" in result.stderr


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_process_forked_after_java_started_fails_at_once(space):
    assert space.concepts("w1")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        search = pool.apply_async(space.concepts, ["w1"])
        with pytest.raises(SettingError, match="n_process=1"):
            search.get(timeout=30)


def test_a_damaged_index_is_refused(space, tmp_path, monkeypatch):
    monkeypatch.setattr("spacy_msa.concepts.folder.CHECKED_BYTES", 0)
    space.save(tmp_path / "copy")
    segments = next((tmp_path / "copy" / "lucene").glob("segments_*"))
    segments.write_bytes(np.zeros(segments.stat().st_size, np.uint8))
    with pytest.raises(StorageError, match=r"damaged.*again"):
        ConceptSpace.load(tmp_path / "copy").concepts("w1")


def test_a_missing_extra_names_both_ways_to_install_it(corpus, space, tmp_path, monkeypatch):
    space.save(tmp_path / "copy")
    monkeypatch.setattr(java, "find_spec", lambda name: None)
    with pytest.raises(MissingExtraError, match=r"spacy-msa\[lucene\].*--no-deps"):
        ConceptSpace.load(tmp_path / "copy")
    with pytest.raises(MissingExtraError):
        build_space(corpus.file, output=tmp_path / "space", engine="lucene")


def test_linear_algebra_still_has_its_stack_after_java_starts():
    java.lucene("util.Version")
    matrix = np.random.default_rng(0).random((600, 300))
    lower, upper = scipy.linalg.lu(matrix, permute_l=True)
    assert np.allclose(lower @ upper, matrix)
