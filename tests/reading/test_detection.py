import pytest

from spacy_msa import Normalizer

detect = Normalizer().language_of

POSTS = {
    "en": [
        *("", "lol", "u ok", "da best", "dat ass", "sooo gooood", "ya dun kno", "#PowerOutage"),
        *(
            "Mario Balotelli scores",
            "¯\\_(ツ)_/¯ whatever",
            "a latte at the café in São Paulo",
        ),
    ],
    "de": ["was ist das", "Es regnet nicht", "so war das in Bonn", "Super Konzert, gerne wieder"],
    "es": ["No hay agua", "tia, no me esperes", "NO HAY LUZ EN EL BARRIO", "no se que paso aqui"],
    "fr": ["Il ne pleut pas", "l'eau n'est pas potable"],
    "it": ["Non piove", "il ponte non è crollato"],
    "pt": ["Não chove", "nao tem agua no bairro"],
    "nl": ["Het regent niet", "de brug is niet dicht"],
    "hi": ["match to mast tha yaar", "आज बारिश नहीं हुई"],
    "ru": ["Москва не спит, новый iPhone уже здесь"],
    "uk": ["Сьогодні у місті немає світла"],
    "ja": ["東京で地震", "3匹の犬が走っています"],
    "zh": ["北京地震", "我刚买了 Blue Harbor Pro Max 耳机"],
    "ar": ["لا يوجد ماء في المدينة"],
    "und": ["Habari za asubuhi rafiki yangu mpendwa", "ᏣᎳᎩ ᎦᏬᏂᎯᏍᏗ"],
}
EACH = [(code, text) for code, texts in POSTS.items() for text in texts]


@pytest.mark.parametrize(("code", "text"), EACH)
def test_a_post_and_its_retweet_get_their_language(code, text):
    assert detect(text) == code
    assert detect(f"RT @the_news_today: {text} https://t.co/in4the") == code


def test_a_cut_off_copy_gets_the_language_of_its_original():
    text = "Die Brücke ist seit gestern nicht mehr offen und die Stadt sagt uns leider nicht wann "
    text += "sie wieder öffnet. " + "The bridge has been closed and they will not say why. " * 3
    assert detect(text) == detect(f"RT @ann: {text}"[:139] + "…") == "de"
