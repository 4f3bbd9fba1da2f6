import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture
def folder_with_examples(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parent.parent / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SPACY_MSA_DATA", str(tmp_path / "data"))


@pytest.fixture
def kernels(monkeypatch):
    """`kernels("plain")` or `kernels("compiled")` chooses the form in which all kernels run."""
    from spacy_msa.arrays.kernels import Kernel

    def choose(form):
        monkeypatch.setattr(Kernel, "__call__", lambda self, *args: getattr(self, form)(*args))

    return choose


@pytest.fixture
def cli(capfd):
    """Run a command in this process, which is far quicker than starting Python again."""
    from spacy_msa.cli.main import main

    def run(*args):
        try:
            code = main([str(arg) for arg in args])
        except SystemExit as stop:
            code = stop.code
        sys.stdout.flush()
        return subprocess.CompletedProcess(args, code, *capfd.readouterr())

    return run


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("no Chromium on PATH")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, chromium_sandbox=not is_root)
        yield chromium
        chromium.close()
