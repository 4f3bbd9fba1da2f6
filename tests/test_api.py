import doctest
import inspect
import re

import pytest

import spacy_msa
from docs import write_api

PUBLIC = {name: getattr(spacy_msa, name) for name in spacy_msa.__all__}
public_names = pytest.mark.parametrize("name", PUBLIC)


def documented(name):
    members = write_api.members(PUBLIC[name])
    return {name: PUBLIC[name]} | {f"{name}.{member}": code for member, code in members}


def test_the_reference_is_current():
    assert write_api.PAGE.read_text("utf-8") == write_api.page(), "Run `make docs`."


def test_every_promised_member_is_of_a_public_class_and_has_a_docstring():
    assert all(inspect.getdoc(code) for n in write_api.MEMBERS for code in documented(n).values())


@public_names
def test_a_method_that_the_manual_calls_is_promised(name):
    pages = [page for page in write_api.PAGE.parent.glob("*.md") if page.name != "development.md"]
    called = set(re.findall(r"\.([a-z]\w*)\(", " ".join(p.read_text("utf-8") for p in pages)))
    own = {member for member in vars(PUBLIC[name]) if callable(getattr(PUBLIC[name], member, None))}
    assert called & own <= set(write_api.MEMBERS.get(name, "").split())


@public_names
def test_the_overview_lists_the_name(name):
    assert PUBLIC[name].__name__ == name
    assert f"`{name}`" in write_api.PAGE.read_text("utf-8").partition(write_api.MARKER)[0]


@public_names
def test_the_docstring_explains_every_argument_and_the_result(name):
    thing = PUBLIC[name]
    docstring = inspect.getdoc(thing)
    explained = set(re.findall(r"\w+", " ".join(re.findall(r"^    ([\w*, ]+):", docstring, re.M))))
    assert set(write_api.parameters(thing)) <= explained
    gives_nothing = inspect.isclass(thing) or inspect.signature(thing).return_annotation is None
    assert gives_nothing or re.search("^(Returns|Yields):", docstring, re.M)


@public_names
def test_there_is_an_example_and_all_are_right(name, folder_with_examples):
    assert ">>>" in PUBLIC[name].__doc__
    for title, code in documented(name).items():
        test = doctest.DocTestParser().get_doctest(inspect.getdoc(code), {**PUBLIC}, title, None, 0)
        doctest.DebugRunner(verbose=False).run(test)
