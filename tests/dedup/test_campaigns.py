"""Campaigns: posts that paste, fill in or disguise one text, and the accounts behind them."""

import csv
import json
import random
from datetime import UTC, datetime, timedelta
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_msa import Post, SpacyMsaError, find_campaigns, pair_accounts, write_account_graph
from spacy_msa.campaigns import accounts

START = datetime(2025, 3, 10, tzinfo=UTC)
SLOGAN = "I stand with Governor Tennant and I am voting yes"
TEMPLATE = "As a {} from {} I fully support the Harbour Renewal Act"
FILLINGS = [("nurse", "Leeds"), ("bus driver", "York"), ("farmer", "Port Ellis"), ("vet", "Hull")]
HEADLINE = "Ferry service between the islands resumes after Storm Ellen"
TEXTS = [SLOGAN, HEADLINE, "The quarry permit is a scandal, withdraw it before Friday"]


def posts_of(texts, name="user", minutes=1):
    times = (START + timedelta(minutes=minutes * at) for at in range(len(texts)))
    return [Post(text, time=next(times), author=f"{name}{at}") for at, text in enumerate(texts)]


def test_a_template_shows_its_slots_and_its_accounts_in_order_of_time(kernels):
    posts = posts_of([TEMPLATE.format(*each) for each in FILLINGS])[::-1]
    for form in ("plain", "compiled"):
        kernels(form)
        [found] = find_campaigns([Post(HEADLINE), *posts])
        slots = "{vet|farmer|bus driver|…}", "{Hull|Port Ellis|York|…}"
        assert (found.template, found.positions) == (TEMPLATE.format(*slots), (1, 2, 3, 4))
        assert found.accounts == ("user0", "user1", "user2", "user3")
        assert found.reason.startswith("evidence, not proof: 4 accounts have one wording; 2 slots")


@pytest.mark.parametrize(
    "disguise",
    [
        lambda word: word.translate(str.maketrans("aeopcT", "аеорсТ")),
        lambda word: word.translate(str.maketrans("aeios", "43105")),
        lambda word: word.translate(str.maketrans("ais", "@!$")) if word != "am" else word,
        lambda word: "".join(chr(ord(c) + 0x1D41A - 97) if c.islower() else c for c in word),
        "\u200b".join,
        ".".join,
        lambda word: " ".join(word) if word == "Governor" else word,
    ],
)
def test_a_disguise_is_seen_through_and_counted(disguise):
    words = SLOGAN.split()
    hidden = " ".join(word if word in ("I", "and", "am") else disguise(word) for word in words)
    [found] = find_campaigns(posts_of([hidden, hidden, SLOGAN]))
    assert (found.template, found.positions) == (SLOGAN, (0, 1, 2))
    assert "2 disguised" in found.reason
    assert found.evidence > find_campaigns(posts_of([SLOGAN] * 3))[0].evidence


def test_case_accents_and_punctuation_are_no_disguise():
    text = "The café's owner & his U.S. cousin bribed the harbour council"
    others = [text.upper(), "The cafes owner and his US cousin, bribed the harbour council!!"]
    [found] = find_campaigns([text, *others, text.replace("&", "&amp;")])
    assert len(found.posts) == 4 and "disguised" not in found.reason


@pytest.mark.parametrize(
    ("template", "fillings"),
    [
        ("我是{}的居民我坚决支持建设新机场的计划", ["北京", "上海", "成都"]),
        (
            "Я живу в {} и полностью поддерживаю строительство нового завода",
            ["Омске", "Туле", "Уфе"],
        ),
    ],
)
def test_other_scripts_have_templates_too(template, fillings):
    [found] = find_campaigns(map(template.format, fillings))
    assert found.template.replace(" ", "") == template.format(f"{{{'|'.join(fillings)}}}").replace(
        " ", ""
    )


@pytest.mark.parametrize(
    "posts",
    [
        posts_of([f"RT @gov: {SLOGAN}"] * 5),
        posts_of([f"So true RT @gov: {SLOGAN}"] * 5),
        [Post(SLOGAN, author=name, record={"is_retweet": True}) for name in "abc"],
        [Post(SLOGAN, author=name) for name in ("ann", "Ann", "@ann", "bo")],
        posts_of(["@airline thanks!"] * 30),
        posts_of(["Thank you so much for the follow"] * 30),
        posts_of(["Happy birthday, hope you have a great day"] * 30),
        posts_of(["My thoughts and prayers are with everyone affected"] * 30),
        posts_of(["I am safe"] * 30),
        posts_of(["", "🙏", "http://t.co/a"] * 3),
        [],
    ],
)
def test_retweets_stock_phrases_and_one_account_make_no_campaign(posts):
    assert find_campaigns(posts) == []


def test_a_few_pasted_slogans_outrank_a_widely_shared_headline():
    shares = posts_of([f"{HEADLINE} http://t.co/{at}" for at in range(200)], "reader")
    slogan, headline = find_campaigns(shares + posts_of([SLOGAN] * 8))
    assert slogan.template == SLOGAN and "share button" in headline.reason


def test_posts_that_drift_a_word_at_a_time_do_not_chain():
    draw = random.Random(0)
    words = ["".join(draw.choices("bcdfghkmnprstvz", k=7)) for _ in range(60)]
    found = find_campaigns(" ".join(words[at : at + 12]) for at in range(48))
    assert found and all(each.positions[-1] - each.positions[0] < 12 for each in found)


@settings(max_examples=40)
@given(st.lists(st.text() | st.sampled_from(TEXTS), max_size=8), st.text(max_size=4))
def test_any_texts_give_campaigns_that_share_no_post(texts, ending):
    found = find_campaigns([*texts, *[f"{HEADLINE} {ending}"] * 2, *texts], min_accounts=2)
    positions = [at for each in found for at in each.positions]
    assert len(positions) == len(set(positions)) >= 2


@pytest.mark.parametrize("seed", range(5))
def test_pairs_agree_with_a_plain_count(seed):
    draw, hour = random.Random(seed), timedelta(hours=1)
    posts = [
        Post(draw.choice(TEXTS), time=START + draw.randrange(12) * hour / 2, author=name)
        for name in draw.choices("abcdef", k=40)
    ]
    texts = {}
    for one, other in combinations(sorted(posts, key=lambda post: post.author), 2):
        is_near = one.text == other.text and abs(one.time - other.time) <= hour
        if is_near and one.author != other.author:
            texts.setdefault((one.author, other.author), set()).add(one.text)
    pairs = pair_accounts(find_campaigns(posts, min_accounts=2))
    found = {(p.account, p.other): {each.template for each in p.campaigns} for p in pairs}
    assert found == {pair: own for pair, own in texts.items() if len(own) > 1} != {}


def test_a_large_ring_keeps_each_accounts_closest_partners(monkeypatch):
    monkeypatch.setattr(accounts, "MOST_PARTNERS", 2)
    pairs = pair_accounts(find_campaigns(posts_of([SLOGAN] * 9) + posts_of([HEADLINE] * 9)))
    assert [pair.gap.seconds for pair in pairs] == [60] * 8 + [120] * 2


def test_names_stay_text_in_the_graph(tmp_path):
    names = ['<a b="c">&', "nul\x00\ud83d"]
    posts = [Post(text, time=START, author=name) for text in TEXTS for name in names]
    write_account_graph(pair_accounts(find_campaigns(posts, min_accounts=2)), tmp_path / "a.gexf")
    graph = ElementTree.parse(tmp_path / "a.gexf")
    assert [node.get("label") for node in graph.iterfind(".//{*}node")] == [names[0], "nul  "]
    assert [edge.get("weight") for edge in graph.iterfind(".//{*}edge")] == ["3"]
    assert "not proof" in graph.findtext(".//{*}description")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: find_campaigns(TEXTS, min_accounts=1), "from 2"),
        (lambda: find_campaigns(TEXTS, within=60), "Pass a time"),
        (lambda: pair_accounts([], min_texts=0), "from 1"),
        (lambda: pair_accounts(find_campaigns(TEXTS * 3)), "an author and a time"),
        (lambda: write_account_graph([], "a.csv"), ".gexf"),
    ],
)
def test_a_mistake_names_its_cause(call, message):
    with pytest.raises(SpacyMsaError, match=message):
        call()


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    posts = posts_of(["Thanks so much!"] * 9, "polite") + posts_of([f"RT @user0: {SLOGAN}"], "fan")
    posts += posts_of([SLOGAN] * 3) + posts_of([TEMPLATE.format(*each) for each in FILLINGS])
    with Path("posts.csv").open("w", newline="") as file:
        rows = [(post.author, post.time, post.text) for post in posts]
        csv.writer(file).writerows([("author", "time", "text"), *rows])


def test_the_command_lists_campaigns_first_and_pairs_their_accounts(cli, table):
    files = "--groups", "groups.json", "--accounts", "pairs.json", "--graph", "pairs.gexf"
    done = cli("dedup", "posts.csv", *files, "--within", "90s")
    assert "campaigns: 2. Pairs of accounts: 2. This is evidence, and not proof." in done.stderr
    assert done.stdout.count(SLOGAN) >= 3  # Each author's own statement is still kept.
    filled, slogan, thanks = json.loads(Path("groups.json").read_bytes())
    pairs = json.loads(Path("pairs.json").read_bytes())
    assert (filled["accounts"], filled["copies"]) == ("user0, user1, user2, user3", 3)
    assert (slogan["template"], slogan["retweets"], slogan["pasters"]) == (SLOGAN, 1, 2)
    assert (thanks["copies"], thanks["evidence"]) == (8, None)
    assert [(p["account"], p["other"], p["texts"], p["seconds_apart"]) for p in pairs] == [
        ("user0", "user1", 2, 60),
        ("user1", "user2", 2, 60),
    ]
    assert len(ElementTree.parse("pairs.gexf").findall(".//{*}edge")) == 2


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--accounts", "a.csv", "--author-column", ""], "--author-column"),
        (["--accounts", "a.csv", "--within", "10"], "such as 90s"),
        (["--graph", "a.png"], ".gexf"),
        (["--graph", "a.gexf", "--state", "state"], "--graph cannot be combined"),
    ],
)
def test_the_command_names_a_mistake(cli, table, args, message):
    done = cli("dedup", "posts.csv", *args)
    assert done.returncode == 1 and message in done.stderr
