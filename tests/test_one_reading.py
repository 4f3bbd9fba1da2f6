"""Every job works from the one reading, and so they agree about a post."""

import ast
from collections import Counter
from pathlib import Path

import pytest

import spacy_msa as msa
from spacy_msa.reading import steps

ENGINE = Path(__file__).parent.parent / "spacy_msa"
JOBS = ("vectors", "concepts", "measures", "dedup", "search", "tagging", "clustering", "tracking")
JOBS += ("campaigns",)
OTHERS = ["The bakery sold out of rye bread", "Our team won the cup final"]


def verdicts(first, second):
    """Whether each job takes the second post to say just what the first does."""
    _, repeat = msa.Deduplicator().add_many([first, second])
    _, placed = msa.StoryTracker().add_many([first, second])
    index = msa.PostIndex([first, *OTHERS])
    own, other = (index.search(post, threshold=0)[0].reason for post in (first, second))
    return {
        "dedup": repeat.duplicate_of is not None,
        "track": placed.novelty < 0.5,
        "hybrid": msa.similarity(first, second) > 0.95,
        "search": other == own,
    }


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The water firm was fined £3m today", "The water firm was fined £3 million today"),
        ("2.5 million homes lost power in Leeds", "2,500,000 homes lost power in Leeds"),
        ("Twenty five homes lost power in Leeds", "25 homes lost power in Leeds"),
        ("The bridge in Leeds is closed", "Repost @ann: The bridge in Leeds is closed"),
        ("Power cut at the Leeds hospital tonight", "#PowerCut at the Leeds hospital 2nite"),
    ],
)
def test_the_jobs_agree_that_two_spellings_say_the_same(first, second):
    assert [job for job, is_same in verdicts(first, second).items() if not is_same] == []


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Fire at the school in Leeds this morning", "Fire at the dam in Leeds this morning"),
        ("The water firm was fined £3m", "The water firm was fined £3"),
        ("It is 5 in Leeds", "It is -5 in Leeds"),
    ],
)
def test_the_jobs_agree_that_two_posts_differ(first, second):
    assert [job for job, is_same in verdicts(first, second).items() if is_same] == []


def test_a_repost_is_a_retweet_and_not_a_pasted_text():
    post = "The bridge in Leeds is closed until Friday"
    (group,) = msa.group_copies([post, f"Repost @ann: {post}"])
    assert (group.retweets, group.pasted) == (1, 0)


RUNS = {
    "embed": msa.embed,
    "tag": lambda posts: msa.Tagger({"Floods": "rivers flooding homes"}).tag_many(posts),
    "search": lambda posts: msa.PostIndex(posts).search("flood"),
    "hybrid": lambda posts: msa.load_measure("hybrid").score_pairs(posts[:20], posts[20:]),
    "concepts": lambda posts: msa.ConceptSpace.load("wordnet").concepts_many(posts),
    "cluster": msa.cluster,
    "campaigns": msa.find_campaigns,
    "track": lambda posts: list(msa.StoryTracker().add_many(posts)),
    "dedup": lambda posts: list(msa.Deduplicator().add_many(posts)),
    "components": lambda posts: [doc._.msa_concepts for doc in msa.load().pipe(posts)],
}


@pytest.mark.parametrize("job", RUNS)
def test_a_job_has_each_post_read_once(job, monkeypatch):
    posts = [f"The #RiverFlood has closed {n} roads in Leeds, says @desk" for n in range(40)]
    counts, read = Counter(), steps.read

    def counted(settings, texts, codes):
        counts.update(texts)
        return read(settings, texts, codes)

    monkeypatch.setattr(steps, "read", counted)
    RUNS[job](posts)
    assert {counts[post] for post in posts} == {1}


# The modules whose patterns are not for cutting posts, and what they are for.
WITH_PATTERNS = {
    "clustering/phrases.py": "a Thai vowel at the end of a name",
    "concepts/analyzer.py": "a stored space keeps the analyzer that it was built with",
    "concepts/locations.py": "names of spaces",
    "concepts/lucene/adopting.py": "names of indexes",
    "concepts/lucene/searching.py": "Lucene's replies",
    "concepts/names/aliases.py": "titles of articles",
    "concepts/names/kinds.py": "the openings of articles",
    "concepts/names/spelling.py": "the letters of one term or alias",
    "concepts/space.py": "titles of concepts",
    "dedup/judge.py": "comparing two statements' letters",
    "search/keys.py": "the words of one handle",
    "search/query.py": "a query's quotation marks",
    "tagging/label_columns.py": "files of labels",
    "tagging/label_files.py": "files of labels",
    "tagging/labels.py": "names of labels",
    "vectors/choosing.py": "keeping private entries out of a table",
    "vectors/prompts.py": "names of models",
}
MOST_CACHED = 512  # Enough for settings, languages and models, and too few for words.
WITH_LARGE_CACHES = {
    "concepts/analyzer.py",
    "concepts/lucene/indexing.py",
    "concepts/lucene/searching.py",
    "concepts/space.py",  # Titles, while rules are exported.
    "search/keys.py",  # The handles of one Batch.
}


def modules():
    for path in sorted(path for job in JOBS for path in (ENGINE / job).rglob("*.py")):
        yield (
            path.relative_to(ENGINE).as_posix(),
            list(ast.walk(ast.parse(path.read_text("utf-8")))),
        )


def test_no_job_cuts_text_for_itself():
    def cuts(node):
        if isinstance(node, ast.Import):
            return any(alias.name in ("re", "regex") for alias in node.names)
        is_split = isinstance(node, ast.Attribute) and node.attr == "split"
        return is_split and ast.unparse(node.value).endswith((".text", "texts]"))

    assert {name for name, nodes in modules() if any(map(cuts, nodes))} == set(WITH_PATTERNS)


def test_no_job_remembers_words_but_in_a_column():
    def remembers(node):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "lru_cache":
            size = node.args[0] if node.args else node.keywords[0].value
            return not (isinstance(size, ast.Constant) and (size.value or 1e9) <= MOST_CACHED)
        is_cached = isinstance(node, ast.FunctionDef) and "cache" in map(
            ast.unparse, node.decorator_list
        )
        return is_cached and any(a.arg in ("word", "term", "token", "text") for a in node.args.args)

    assert {name for name, nodes in modules() if any(map(remembers, nodes))} == WITH_LARGE_CACHES
