import shutil
import subprocess

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_msa import Post
from spacy_msa.io.formulas import guard, unguard
from spacy_msa.posts.writing import open_output

ATTACKS = [
    f"hello{separator}{filler}=1+1{separator}there"
    for separator in (";", ",", "\t", "|", "\n", "\r")
    for filler in ("", " ", '"', "\0")
]
ATTACKS += ["=1+1", " =1+1", "\0=1+1", '";=1+1;"']


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("separator", ";,\t")
def test_libreoffice_finds_no_formula_whatever_it_splits_on(tmp_path, tmp_path_factory, separator):
    for name in ("commas.csv", "tabs.tsv"):
        with open_output(tmp_path / name) as output:
            for text in ATTACKS:
                output.write(Post(text, "1", record={"a;=1+1;b": [text]}))
    (tmp_path / "unguarded.csv").write_text(f"hello{separator} =1+1\n")
    profile = (tmp_path_factory.getbasetemp() / "libreoffice").as_uri()
    # The options are the separator, the quote, UTF-8, and further on: trim spaces, run formulas.
    options = f"{ord(separator)},34,76,1,,0,false,true,false,false,true,0,true"
    command = ["soffice", f"-env:UserInstallation={profile}", "--headless"]
    command += [f"--infilter=Text - txt - csv (StarCalc):{options}", "--convert-to", "xlsx"]
    subprocess.run([*command, "commas.csv", "tabs.tsv", "unguarded.csv"], cwd=tmp_path, check=True)

    def formulas(name):
        rows = openpyxl.load_workbook(tmp_path / f"{name}.xlsx").active
        return [cell.value for row in rows for cell in row if cell.data_type == "f"]

    assert formulas("unguarded") == ["=1+1"]
    assert formulas("commas") == formulas("tabs") == []


@pytest.mark.parametrize("sign", "=+-@")
@pytest.mark.parametrize("separator", ";,|\t\r\n")
def test_every_sign_that_excel_runs_is_guarded_after_a_separator(separator, sign):
    assert guard(f"a{separator}{sign}SUM(1)") == f"a{separator}'{sign}SUM(1)"


@pytest.mark.parametrize("text", ["Thanks, @ann", "cold; -5 today", "ok ;-)", "[-1,-2.5,-3]", "-5"])
def test_what_cannot_run_is_left_alone(text):
    assert guard(text) == text


@settings(max_examples=2000)
@given(st.text("a1)'\" ;,\t\n\0=-@", max_size=8))
def test_the_guard_can_be_undone(text):
    assert unguard(guard(text)) == text
