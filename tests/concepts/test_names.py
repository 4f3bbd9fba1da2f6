"""Names and places in the default concepts."""

import json
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

import spacy_msa
from spacy_msa import SpacyMsaError, build_space, read_posts
from spacy_msa.concepts.finder import ConceptFinder
from spacy_msa.concepts.names import finding
from spacy_msa.reading.reader import Reader

POSTS = [post.text for post in read_posts(Path(__file__).parents[2] / "examples" / "posts.jsonl")]


def concepts(text, related=False, **options):
    return ConceptFinder.open(**options).find(Reader().batch([text]), related=related)[0]


def names(text, **options):
    return {c.title: c.kind for c in concepts(text, **options) if c.kind != "topic"}


@pytest.fixture(scope="module")
def nlp():
    return spacy_msa.load()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Apple cuts the price of the iPad", {"Apple Inc.": "organization", "iPad": "product"}),
        ("new song from ed sheeran is out", {"Ed Sheeran": "person"}),
        ("Rain all week in #SaoPaulo", {"São Paulo": "place"}),
        ("Obama To Visit Kenya Next Month", {"Barack Obama": "person", "Kenya": "place"}),
        ("Storm damage in Paris, Texas", {"Paris, Texas": "place", "Texas": "place"}),
        ("A weekend in Paris", {"Paris": "place"}),
        ("she baked an apple pie and roast turkey", {}),
        ("Such A Good Day To Be Outside", {}),
    ],
)
def test_the_post_decides_whether_a_word_is_a_name_and_whose(text, expected):
    assert names(text) == expected


def test_an_unknown_name_has_a_kind_and_no_dictionary_sense():
    found = concepts("Mayor Hollis Stonebrook said the bridge is closed")
    assert [(c.title, c.kind, c.id) for c in found if "stonebrook" in c.words[0]] == [
        ("Hollis Stonebrook", "person", -1)
    ]
    assert not any(c.title.startswith("emirate") for c in concepts("Arsenal won at the Emirates"))


def test_only_a_place_has_a_position():
    place, topic = concepts("Nairobi floods")[:2]
    assert (place.latitude, place.longitude) == pytest.approx((-1.28, 36.82), abs=0.1)
    assert place.country == "KE"
    assert (topic.kind, topic.latitude, topic.longitude, topic.country) == ("topic", *[None] * 3)


def test_a_region_settles_a_town():
    text = "Roads are closed in London tonight"
    assert list(names(text)) == ["London"]
    assert list(names(text, region="Ontario")) == ["London, Ontario"]
    with pytest.raises(SpacyMsaError, match="no place that we can locate"):
        names(text, region="Nowhereshire")


def test_related_concepts_follow_the_grounded_ones():
    found = concepts("Relief camps open in Kerala", related=True)
    assert [c.implicit for c in found] == sorted(c.implicit for c in found)
    assert ("India", "Kerala") in [(c.title, c.via) for c in found if c.implicit]


def test_a_posts_concepts_depend_on_neither_its_batch_nor_the_compiler(kernels):
    finder, posts = ConceptFinder.open(), POSTS[::4]
    kernels("plain")
    alone = [concepts(post, related=True) for post in posts]
    kernels("compiled")
    assert finder.find(Reader().batch(posts)) == alone


PIECES = [
    "Apple",
    "#NewYork",
    "@nasa",
    "Paris,",
    "Texas's",
    "é",
    "😀",
    "in",
    "RT",
    "U.S.",
    "-",
    "\n",
]


@given(st.lists(st.sampled_from([*PIECES, " ", " ", " "]), max_size=14).map("".join))
def test_any_text_has_spans_within_it_and_weights_in_range(nlp, text):
    doc = nlp(text)
    assert all(span.text.strip() for span in doc.spans["concepts"])
    assert all(0 < concept.weight <= 1 for concept in doc._.msa_concepts)
    known = {span.kb_id_ for span in doc.spans["concepts"] if span.label_ != "TOPIC"} - {""}
    assert known <= {concept.title for concept in doc._.msa_concepts}


def test_spans_and_kinds_survive_a_docbin(nlp):
    doc = nlp("Apple opens a shop in #Nairobi")
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (loaded,) = DocBin(store_user_data=True).from_bytes(data).get_docs(spacy.blank("en").vocab)
    assert loaded._.msa_concepts == doc._.msa_concepts
    spans = [(span.text, span.label_, span.kb_id_) for span in loaded.spans["concepts"]]
    assert (spans[0], spans[-1]) == (
        ("Apple", "ORGANIZATION", "Apple Inc."),
        ("#Nairobi", "PLACE", "Nairobi"),
    )


def test_the_picture_shows_a_post_as_text(nlp):
    page = spacy_msa.render_concepts(nlp("<script>alert(1)</script> in Nairobi"), jupyter=False)
    assert "<script>" not in page
    assert "search=Nairobi" in page


def test_near_concepts_count_and_are_named(nlp):
    msa, exact = map(spacy_msa.load_measure, ("msa", "msa-exact"))
    pair = "the road is flooded", "water covers the highway"
    explanation = msa.explain(*pair)
    assert explanation.score > exact.score(*pair) + 0.1 > msa.score(pair[0], "birthday cake")
    assert sum(r.contribution for r in explanation.parts) == pytest.approx(explanation.score)
    assert any(r.kind == "near" and " ~ " in r.label for r in explanation.reasons)
    assert nlp(pair[0])._.similarity_msa(nlp(pair[1])) == pytest.approx(explanation.score)
    with pytest.raises(SpacyMsaError, match="nearness cannot be 2"):
        spacy_msa.load_measure("msa", nearness=2)


class TestOwnNames:
    @pytest.mark.parametrize(
        "table",
        [
            "name,aliases,latitude,longitude\nKwa Mutisya,Mutisya|KM Village,-1.5,37.25\n",
            "Villages\n\nName;Aliases;Lat;Long\nKwa Mutisya;Mutisya, KM Village;-1,5;37,25\n\n",
            "name,alias,lat,lon\nKwa Mutisya,Mutisya,-1.5,37.25\nKwa Mutisya,KM Village,,\n",
        ],
    )
    def test_a_table_needs_no_articles(self, table, tmp_path):
        (tmp_path / "own.csv").write_text(table)
        space = build_space(tmp_path / "own.csv", output=tmp_path / "own")
        for text in "no water in km village", "Hakuna maji Mutisya leo", "#KwaMutisya":
            (found,) = space.concepts(text)
            assert (found.title, found.kind, found.latitude) == ("Kwa Mutisya", "place", -1.5)

    def test_they_come_before_the_bundled_ones(self, tmp_path):
        (tmp_path / "own.csv").write_text("name,kind\nNairobi,product\n")
        spaces = ["wordnet", "wikinames", build_space(tmp_path / "own.csv", output=tmp_path / "s")]
        assert names("I bought a Nairobi", spaces=spaces) == {"Nairobi": "product"}

    @pytest.mark.parametrize(
        ("rows", "message"),
        [
            ("Ford,95,3", "no number from -90 to 90"),
            ("Ford,5,", "position is incomplete"),
            ("Ford,5,3\nFord,6,3", "different positions"),
        ],
    )
    def test_a_doubtful_position_is_refused(self, rows, message, tmp_path):
        (tmp_path / "own.csv").write_text(f"name,latitude,longitude\n{rows}\n")
        with pytest.raises(SpacyMsaError, match=message):
            build_space(tmp_path / "own.csv", output=tmp_path / "own")

    def test_a_dumps_redirects_and_link_texts_are_aliases(self, tmp_path):
        pages = {
            "Velmora Okonjo": "'''Velmora Okonjo''' (born 1990) is a Nigerian singer of pop songs.",
            "Vel Okonjo": "#REDIRECT [[Velmora Okonjo]]",
            "Pop music": "Pop is a kind of music. [[Velmora Okonjo|Queen Velmora]] sings it.",
        }
        page = "<page><title>{}</title><ns>0</ns><revision><text>{}</text></revision></page>"
        xml = "".join(page.format(*each) for each in pages.items())
        (tmp_path / "wiki.xml").write_text(f"<mediawiki>{xml}</mediawiki>")
        space = build_space(tmp_path / "wiki.xml", output=tmp_path / "wiki")
        for alias in "Vel Okonjo", "Queen Velmora":
            found = space.concepts(f"Just heard {alias} sing a new song")[0]
            assert (found.title, found.kind) == ("Velmora Okonjo", "person")


class TestCounts:
    @pytest.fixture(autouse=True)
    def posts(self, tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)
        Path("posts.csv").write_text(
            "text,time,need\n"
            "We need water in Toronto,2024-05-01 10:00,water\n"
            "No clean water in Toronto or Ottawa,2024-05-02 10:00,water\n"
            "The Red Cross has beds in Toronto,2024-05-02 11:00,shelter\n"
            "Roads are closed in London tonight,2024-05-02 12:00,roads\n"
        )

    @pytest.mark.parametrize(
        ("by", "expected"),
        [("day", {"2024-05-01": 1, "2024-05-02": 2}), ("need", {"water": 2, "shelter": 1})],
    )
    def test_names_are_counted_by_a_period_or_a_column(self, cli, by, expected):
        result = cli("concepts", "posts.csv", "-o", "o.csv", "--names", "n.jsonl", "--by", by)
        rows = map(json.loads, Path("n.jsonl").read_text().splitlines())
        assert {row[by]: row["posts"] for row in rows if row["name"] == "Toronto"} == expected
        assert "Places: Toronto (3)" in result.stderr

    def test_places_go_on_a_map_in_the_region_that_the_posts_show(self, cli):
        result = cli("concepts", "posts.csv", "--geojson", "map.geojson", "--region", "auto")
        assert "Region: Ontario." in result.stderr
        features = json.loads(Path("map.geojson").read_text())["features"]
        points = {each["properties"]["name"]: each["geometry"]["coordinates"] for each in features}
        assert points["London, Ontario"] == pytest.approx([-81.2, 43], abs=0.2)

    def test_a_missing_column_is_named_and_nothing_is_written(self, cli):
        result = cli("concepts", "posts.csv", "--names", "n.csv", "--by", "town")
        assert "No post has the column 'town'" in result.stderr
        assert not Path("n.csv").exists()


def test_a_large_batch_gives_the_same_names_in_parts(monkeypatch):
    batch = Reader().read_many(["Rain in Kerala", "", "soup", "Apple opens in #NewYork"] * 2)
    whole = finding.find_names(batch)
    monkeypatch.setattr(finding, "POSTS_AT_ONCE", 3)
    parts = finding.find_names(batch)
    assert list(parts) == list(whole) and len(whole.found) == 6
    assert (parts.doubtful == whole.doubtful).all()
