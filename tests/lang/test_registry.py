import pytest

from spacy_msa.lang.registry import declared_code

CODES = {"eng": "en", "ENG": "en", "eng_Latn": "en", "deu": "de", "ger": "de", "cmn": "zh"}
CODES |= {"tgl": "tl", "fil": "tl", "nor": "no", "ceb": "ceb", "pt-BR": "pt", "iw": "he"}


@pytest.mark.parametrize("declared", CODES)
def test_any_code_of_a_language_gives_its_shortest(declared):
    assert declared_code(declared) == CODES[declared]


@pytest.mark.parametrize("declared", ["N/A", "NA", "NaN", "nil", "unk", "xx", "xxx", "un", "-"])
def test_a_placeholder_declares_nothing(declared):
    assert declared_code(declared) is None
