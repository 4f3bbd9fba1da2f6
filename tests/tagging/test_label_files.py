import json

import pytest
from openpyxl import Workbook

from spacy_msa import SpacyMsaError, read_labels

BAGS, DELAYS = ["lost or damaged bags", "my case never came"], ["the plane left late"]
LABELS = {"Bags": BAGS, "Delays": DELAYS}
ROWS = [(name, text) for name, texts in LABELS.items() for text in texts]


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_text(content, "utf-8")
        return read_labels(tmp_path / name, **options)

    return read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "label,text\n" + "".join(f"{name},{text}\n" for name, text in ROWS)),
        ("a.csv", "\ufeffText;Category\r\n" + "".join(f"{t};{n}\r\n" for n, t in ROWS)),
        ("a.csv", "".join(f"{name},{text}\n" for name, text in ROWS)),
        ("a.csv", f"label,description,example\nBags,{BAGS[0]},{BAGS[1]}\nDelays,,{DELAYS[0]}\n"),
        ("a.csv", f"label,examples\nBags,{BAGS[0]} | {BAGS[1]}\nDelays,{DELAYS[0]}\n"),
        ("a.csv", f"label,example\nBags,{BAGS[0]}\n,{BAGS[1]}\nDelays,{DELAYS[0]}\n"),
        ("a.tsv", f"Bags\tDelays\n{BAGS[0]}\t{DELAYS[0]}\n{BAGS[1]}\t\n"),
        ("a.csv", f"```\nlabel,text\nBags,{BAGS[0]}\nｂａｇｓ.,{BAGS[1]}\nDelays,{DELAYS[0]}\n```"),
        ("a.json", json.dumps(LABELS)),
        ("a.json", json.dumps({"labels": LABELS})),
        ("a.json", json.dumps([{"name": n, "examples": texts} for n, texts in LABELS.items()])),
        ("a.jsonl", "\n".join(json.dumps({"label": n, "text": text}) for n, text in ROWS)),
    ],
)
def test_the_layouts_that_people_type(read, name, content):
    assert read(name, content) == LABELS


def test_a_workbook(tmp_path):
    book = Workbook()
    sheet = book.create_sheet("Ours")
    for row in [("Label", "Text"), *ROWS]:
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read_labels(tmp_path / "a.xlsx", sheet="Ours") == LABELS


def test_a_list_of_names(read):
    expected = {"Bags, lost": [], "Delays": ["late planes"]}
    assert read("a.txt", "Bags, lost\n\nDelays: late planes\n") == expected
    assert read("a.json", '["Bags", "Delays"]') == read("a.csv", "label\nBags\nDelays\n")


def test_a_corrected_output_adds_examples(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(LABELS))
    rows = "1,no bag yet,bags,.3,x\n2,late and no bag,Bags; Delays,.3,x\n3,hello,,.1,x\n"
    (tmp_path / "b.csv").write_text("id,text,label,score,reason\n" + rows)
    assert read_labels(tmp_path / "a.json", tmp_path / "b.csv") == {
        "Bags": [*BAGS, "no bag yet", "late and no bag"],
        "Delays": [*DELAYS, "late and no bag"],
        None: ["hello"],
    }


def test_a_table_that_reads_both_ways_needs_its_layout(read):
    table = "Bags,luggage\nDelays,late\n"
    with pytest.raises(SpacyMsaError, match="--labels-layout"):
        read("a.csv", table)
    assert read("a.csv", table, layout="rows") == {"Bags": ["luggage"], "Delays": ["late"]}
    assert list(read("a.csv", table, layout="columns")) == ["Bags", "luggage"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "no labels"),
        ("a.csv", "label,text\n", "no labels"),
        ("a.json", "{}", "no labels"),
        ("a.txt", "Bags\nbags\n", "given twice"),
        ("a.csv", "label\nBags\nBags\n", "given twice"),
        ("a.json", '{"Bags": [], "Bags": []}', "given twice"),
        ("a.json", '{"Bags": [', "cannot be read as JSON"),
        ("a.json", '[{"a": 1}]', "No field names the label"),
        ("a.csv", "label,text\nBags,lost,damaged\n", "more cells than the header"),
    ],
)
def test_a_fault_is_named_with_its_file(read, name, content, message):
    with pytest.raises(SpacyMsaError, match=f"{name}.*{message}"):
        read(name, content)


def test_a_second_description_is_joined_with_a_warning(read, caplog):
    assert read("a.csv", "label,description\nBags,lost\nBags,torn\n") == {"Bags": ["lost", "torn"]}
    assert "'Bags' is given twice" in caplog.text


@pytest.mark.parametrize(
    ("header", "extra"),
    [
        ("Label,Include,Exclude", "burst pipes"),
        ("Code,Inclusion criteria,Exclusion criteria", "burst pipes and other leaks"),
        ("Theme,When to use,When NOT to use", "for burst pipes or leaks"),
        ("Category,Description,Examples to exclude", "a pipe burst in our kitchen"),
        ("Category,What it covers,What it doesn't cover", "a pipe burst in our kitchen"),
        ("Label,Definition,counterExamples", "a pipe burst in our kitchen"),
        ("Issue,Definition,Colour", "red"),
        ("Need,What it covers,Owner", "Ann Marie Smith"),
        ("Label,Our wording,Notes", "added in the second round"),
        ("Label,Our wording,Target", "12"),
        ("Kategorie,Beschreibung,Nr.", "12"),
    ],
)
def test_a_codebook_under_its_own_headings(read, caplog, header, extra):
    content = f"{header}\nFlooding,rivers and sandbags,{extra}\nPower cuts,no electricity,{extra}\n"
    labels = read("a.csv", content)
    assert labels == {"Flooding": ["rivers and sandbags"], "Power cuts": ["no electricity"]}
    assert repr(header.split(",")[-1]) in caplog.text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Category,What it covers,Examples\nBags,{0},{1}\nDelays,{2},\n"),
        ("a.csv", "Category,Our wording,Examples\nBags,{0},{1}\nDelays,{2},\n"),
        ("a.csv", "#,Issue,Scope,Typical post\n1,Bags,{0},{1}\n2,Delays,{2},\n"),
        ("a.csv", "Label,Bags,Delays\nDescription,{0},{2}\nExample,{1},\nExclude,hats,trains\n"),
        ("a.md", "| Label | Text |\n|---|:--|\n| Bags | {0} |\n| Bags | {1} |\n| Delays | {2} |\n"),
        ("a.csv", "text,label,user bio\n{0},Bags,I fly a lot\n{1},Bags,\n{2},Delays,I fly too\n"),
        ("a.json", '{{"Bags": {{"include": ["{0}", "{1}"], "exclude": "hats"}}, "Delays": "{2}"}}'),
        (
            "a.json",
            '[{{"label": "Bags", "include": ["{0}", "{1}"], "exclude": "hats"}},'
            ' {{"label": "Delays", "include": "{2}"}}]',
        ),
    ],
)
def test_every_column_that_describes_a_label_is_read_and_no_other(read, name, content):
    assert read(name, content.format(*BAGS, *DELAYS)) == LABELS


def test_a_label_that_reads_like_a_heading_hides_none_above_it(read):
    assert list(read("a.csv", "Bags\nName\nDelays\n")) == ["Bags", "Name", "Delays"]
    rows = "Bags,lost or damaged bags\nRecipes,examples of cooking\nCode,bugs in our own app\n"
    assert list(read("a.csv", rows)) == ["Bags", "Recipes", "Code"]


def test_bullets_are_no_part_of_a_name(read):
    expected = {"Bags": [], "Delays": ["late planes"]}
    assert read("a.txt", "- Bags\n- Delays: late planes\n") == expected
    assert read("a.txt", "•\xa0Bags\n•\xa0Delays:\xa0late planes\n") == expected
    assert read("a.txt", "1. Bags\n2. Delays: late planes\n") == expected


@pytest.mark.parametrize("row", ["Packaging,box,label", "Privacy,data,details"])
def test_a_keyword_that_reads_like_a_heading_hides_no_label(read, row):
    labels = read("a.csv", f"Bags,case,luggage\n{row}\nDelays,late,wait\n", layout="rows")
    assert list(labels) == ["Bags", row.split(",")[0], "Delays"]


def test_one_label_that_reads_like_a_heading_makes_no_header(read):
    table = "Price,Scope,Quality\nfar too dear for us,it does too little,it broke in a week\n"
    assert list(read("a.csv", table)) == ["Price", "Scope", "Quality"]
