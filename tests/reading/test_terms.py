import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_msa import Normalizer, Post, SpacyMsaError
from spacy_msa.io.storage import resource
from spacy_msa.lang.registry import declared_code, load_language
from spacy_msa.reading.reader import Reader
from spacy_msa.reading.term import CONTENT, FILLER, FUNCTION, MARK, NEGATION, NUMBER, SYMBOL

read = Reader().read
TABLES = sorted(path.stem for path in resource("languages").glob("??.tsv"))


def stems(text, language="en"):
    return [term.stem for term in read(text, language).terms]


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("en", "twenty", "20"),
        ("en", "twenty-five", "25"),
        ("en", "two thousand three hundred and five", "2,305"),
        ("en", "2.5 million", "2,500,000"),
        ("en", "fined £3m", "fined £3 million"),
        ("en", "$2.5bn", "$2,500,000,000"),
        ("en", "up .5", "up 0.5"),
        ("tr", "IŞIK İzmir", "ışık izmir"),
        ("pl", "Wrocław", "Wroclaw"),
        ("da", "København", "Kobenhavn"),
        ("ja", "ﾊﾞｽ", "バス"),
        ("he", "שָׁלוֹם", "שלום"),
        ("ko", "지진이 부산에서", "지진 부산"),
        ("en", "5k", "five thousand"),
        ("en", "second", "2nd"),
        ("en", "3:00pm", "3 pm"),
        ("en", "bought cars", "buying car"),
        ("en", "café", "CAFE"),
        ("en", "the U.S. team", "the US team"),
        ("en", "salt &amp; pepper", "salt and pepper"),
        ("en", "don't", "do not"),
        ("en", "#PowerCut", "power cut"),
        ("de", "fünfundzwanzig Straßen", "25 Strasse"),
        ("de", "3,5 Millionen", "3.500.000"),
        ("es", "treinta y dos heridos", "32 heridas"),
        ("fr", "l'école", "l’ecole"),
        ("it", "ventitré", "23"),
        ("pt", "vinte e três", "23"),
        ("nl", "tweeëntwintig", "22"),
        ("ar", "٢٠", "20"),
        ("ru", "дороги", "дорога"),
    ],
)
def test_spellings_of_one_thing_have_the_same_stems(language, one, other):
    assert stems(one, language) == stems(other, language) != []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("20 5", ["20", "5"]),
        ("3m deep", ["3", "m", "deep"]),
        ("C# and C", ["c#", "and", "c"]),
        ("one two", ["1", "2"]),
        ("twenty, five", ["20", "5"]),
        ("2019-2020", ["2019", "2020"]),
        ("-3 and 3", ["-3", "and", "3"]),
        ("cold - 3", ["cold", "3"]),
        ("▼ 3.1%", ["▼", "3.1", "%"]),
    ],
)
def test_numbers_and_signs_stay_apart(text, expected):
    assert stems(text) == expected


def test_terms_have_kinds_and_the_layout_is_kept_apart():
    reading = read("RT @ann: lol the dam didn't flood 20 homes 😂 https://example.org/a")
    kinds = [FILLER, FUNCTION, CONTENT, FUNCTION, NEGATION, CONTENT, NUMBER, CONTENT, SYMBOL]
    assert [term.kind for term in reading.terms] == kinds
    layout = [term.kind.name for term in reading.all_terms if term.kind >= MARK]
    assert layout == ["RETWEET", "MENTION", "MARK", "LINK"]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Das Wasser ist nicht sicher"),
        ("es", "El agua no es segura"),
        ("fr", "L'eau n'est plus potable"),
        ("it", "L'acqua non è sicura"),
        ("pt", "A agua nao e segura"),
        ("nl", "Het water is niet veilig"),
        ("ru", "Вода не безопасна"),
        ("zh", "水不安全"),
    ],
)
def test_each_language_has_its_negations(language, text):
    assert [term.kind for term in read(text, language).terms].count(NEGATION) == 1


@pytest.mark.parametrize("code", TABLES)
def test_a_table_s_function_words_are_common_in_its_language(code):
    language = load_language(code)
    zipfs = sorted(map(language.zipf, language.words("FUNCTION")))
    assert zipfs[len(zipfs) // 2] > 5
    assert {"2", "1000"} <= set(language.numbers.values()) or code in ("ja", "ko", "zh")


def test_unspaced_scripts_are_cut_so_that_shared_words_show():
    assert set(stems("地震", "ja")) < set(stems("東京で地震がありました", "ja"))
    assert set(stems("น้ำท่วม", "th")) < set(stems("ไม่มีน้ำท่วมวันนี้", "th"))


def test_synonyms_share_a_meaning_and_rare_words_weigh_more():
    the, kids, children, aardvark = read("the kids children aardvark", "en").terms
    assert kids.meaning == children.meaning != aardvark.meaning
    assert the.weight < kids.weight < aardvark.weight


def test_the_option_beats_the_record_and_the_record_beats_the_detector():
    post = Post("the water is not safe to drink", language="de-AT")
    assert [r.language for r in Reader().batch([post, Post(post.text)])] == ["de", "en"]
    assert Reader(language="NL").read(post.text, post.language).language == "nl"
    assert Reader(language="xx").read(post.text).language == "xx"
    assert [declared_code(code) for code in ("und", "qme", "", "in")] == [None, None, None, "id"]


def test_a_reader_keeps_its_users_words_when_stored_or_sent_to_a_worker():
    reader = Reader(Normalizer(replacements={"firies": "fire fighters"}), "en")
    stored = Reader.from_data(json.loads(json.dumps(reader.to_data())))
    for copy in (stored, pickle.loads(pickle.dumps(reader))):
        assert copy == reader != Reader()
        assert [term.word for term in copy.read("firies").terms] == ["fire", "fighters"]


@pytest.mark.parametrize("options", [{"language": "not a code"}, {"normalizer": "yes"}])
def test_a_wrong_option_names_the_remedy(options):
    with pytest.raises(SpacyMsaError, match="Pass a"):
        Reader(**options)


@given(st.integers(0, 10**9))
def test_a_number_reads_the_same_with_its_separators(number):
    grouped = f"{number:,}"
    assert stems(grouped) == stems(grouped.replace(",", "."), "de") == [str(number)]


@given(
    st.lists(st.text(st.characters(codec=None), max_size=30), max_size=5),
    st.sampled_from([*TABLES, "ja", "xx"]),
)
def test_any_text_can_be_read(texts, language):
    terms = [term for text in texts for term in read(text, language).terms]
    assert all(term.word and term.stem and term.weight >= 0 for term in terms)


def test_posts_read_together_are_read_as_they_are_alone(monkeypatch):
    texts = ["RT @ann: c u  2moro #bigstorm", "Das ist nicht gut", "", "u ok? RT", "#bigstorm 4 u"]
    posts = [Post(text, language=code) for code in (None, "de") for text in texts]

    def seen(readings):
        return [(r.text, r.language, [(p.kind, p.text) for p in r.pieces]) for r in readings]

    reader = Reader()
    expected = seen(reader.read(post.text, post.language) for post in posts)
    assert seen(reader.batch(posts)) == expected
    monkeypatch.setattr("spacy_msa.reading.steps.CHUNK_CHARACTERS", 40)
    assert seen(reader.batch(posts)) == expected
