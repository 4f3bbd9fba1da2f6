"""Every job in the languages that have English equivalents, and across them."""

import numpy as np
import pytest

import spacy_msa as msa
from spacy_msa.lang.equivalents import bridged_codes, english_of
from spacy_msa.reading.reader import Reader

EARTHQUAKE = {
    "ar": "زلزال قوي دمر العديد من المنازل",
    "cs": "Silné zemětřesení zničilo mnoho domů",
    "de": "Ein starkes Erdbeben hat viele Häuser zerstört",
    "el": "Ισχυρός σεισμός κατέστρεψε πολλά σπίτια",
    "es": "Un fuerte terremoto destruyó muchas casas",
    "fa": "زلزله شدید خانه های زیادی را ویران کرد",
    "fr": "Un fort séisme a détruit de nombreuses maisons",
    "hi": "तेज़ भूकंप से कई घर नष्ट हो गए",
    "id": "Gempa kuat menghancurkan banyak rumah warga",
    "it": "Un forte terremoto ha distrutto molte case",
    "ja": "強い地震で多くの家が壊れた",
    "ko": "강한 지진으로 많은 집이 무너졌다",
    "nl": "Een zware aardbeving heeft veel huizen verwoest",
    "pl": "Silne trzęsienie ziemi zniszczyło wiele domów",
    "pt": "Um forte terremoto destruiu muitas casas",
    "ru": "Сильное землетрясение разрушило много домов",
    "tl": "Maraming bahay ang nasira sa malakas na lindol",
    "tr": "Şiddetli deprem birçok evi yıktı",
    "uk": "Сильний землетрус зруйнував багато будинків",
    "zh": "强烈地震摧毁了许多房屋",
}
ENGLISH = ["A strong earthquake destroyed many houses", "Our team won the cup", "A tasty lunch"]
BLOOD = ["Blood donors needed at the hospital", "Se necesitan donantes de sangre en el hospital"]


def test_every_language_with_equivalents_is_tested():
    assert set(EARTHQUAKE) == bridged_codes()


@pytest.mark.parametrize(("code", "text"), EARTHQUAKE.items())
def test_a_post_is_detected_found_and_tagged_across_languages(code, text):
    assert msa.normalize(text).language == code
    cosines = msa.embed(ENGLISH) @ msa.embed([text])[0]
    assert cosines[0] > max(0.45, cosines[1:].max() + 0.2)
    assert msa.PostIndex([*ENGLISH[1:], text]).search("earthquake")[0].post.text == text
    assert msa.PostIndex(ENGLISH).search(text)[0].post.text == ENGLISH[0]
    tagger = msa.Tagger({"Disaster": "earthquakes and damage", "Sport": "football matches"})
    assert tagger.tag(text).label == "Disaster"


def test_reasons_show_the_bridge():
    assert "blood ~ sangre" in msa.PostIndex(BLOOD[1:]).search("blood")[0].reason
    assert "blood ~ sangre" in msa.Tagger({"Donations": "giving blood"}).tag(BLOOD[1]).reason
    assert "blood ~ sangre" in str(msa.load_measure().explain(*BLOOD))


def test_a_translation_is_alike_but_no_copy():
    assert msa.similarity(*BLOOD) > 0.8 > msa.similarity(BLOOD[0], f"No {BLOOD[1].lower()}") + 0.2
    assert [each.duplicate_of for each in msa.Deduplicator().add_many(BLOOD)] == [None, None]


def test_false_friends_and_names_are_not_taken_for_english_words():
    assert (english_of("boot", "de"), english_of("boate", "pt")) == ("boat", "nightclub")
    assert english_of("rica", "es") == ""


def test_one_event_is_one_story_with_an_english_name():
    posts = [
        "Fuerte terremoto en Valdivia destruye casas",
        "Terremoto en Valdivia: casas destruidas y heridos",
        "Heridos tras el terremoto de Valdivia",
        "Earthquake in Valdivia destroys houses",
        "La panadería abre el lunes",
    ]
    stories = msa.cluster(posts)
    assert stories.labels == [0, 0, 0, 0, -1]
    assert "earthquake" in stories.clusters[0].english_name.lower()
    assert len({each.story for each in msa.StoryTracker().add_many(posts[:4])}) == 1


def test_themes_go_by_subject_and_not_by_language(tmp_path):
    food = [
        "The soup was cold",
        "Tasty bread and cheese",
        "La sopa estaba fría",
        "Pan y queso para la cena",
    ]
    sport = [
        "Our team won the match",
        "A goal in the final",
        "El equipo ganó el partido",
        "Un gol en la final",
    ]
    themes = msa.cluster(food + sport, by="theme", clusters=2)
    assert len({*themes.labels[:4]}) == len({*themes.labels[4:]}) == len(themes.clusters) - 1
    themes.save(tmp_path / "themes.json")
    assert msa.Clustering.load(tmp_path / "themes.json").assign(food + sport) == themes.labels


def test_concepts_come_from_the_english_and_names_stay():
    doc = msa.load()("Fuerte terremoto en Costa Rica")
    spans = {span.text: span.kb_id_.partition(" (")[0] for span in doc.spans["concepts"]}
    assert spans == {"terremoto": "earthquake", "Costa Rica": "Costa Rica"}


@pytest.mark.parametrize("part", ["Necesitamos donantes de sangre", "нужны доноры крови"])
def test_both_parts_of_a_mixed_post_count(part):
    english = "We will be at the station all day with our friends and their families."
    assert msa.normalize(f"{english} {part}").language == "en"
    alone, mixed = msa.embed([english, f"{english} {part}"]) @ msa.embed(["blood donors"])[0]
    assert mixed > alone + 0.2


def test_chinese_and_japanese_are_cut_into_words():
    chinese, japanese = Reader().read_many([EARTHQUAKE["zh"], "東京で大きな地震がありました"])
    assert {"地震", "房屋"} <= {term.word for term in chinese.terms}
    assert {"東京", "地震"} <= {term.word for term in japanese.terms}


def test_a_job_says_how_many_posts_it_cannot_understand(caplog):
    msa.PostIndex([*ENGLISH, "Juna Helsinkiin on tänään valitettavasti taas peruttu"])
    assert "1 of 4 (fi 1)" in caplog.text


def test_vectors_depend_on_neither_the_batch_nor_the_compiler(kernels):
    texts = [*EARTHQUAKE.values(), *ENGLISH]
    kernels("plain")
    alone = np.concatenate([msa.embed([text]) for text in texts])
    kernels("compiled")
    assert msa.embed(texts) == pytest.approx(alone, abs=1e-6)
