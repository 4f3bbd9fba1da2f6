"""The `build_py` command, extended to compile the bundled data into the package."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools.command.build_py import build_py

# In the source tree, where a compiler finds what the earlier ones wrote.
COMPILED = Path("resources", "compiled")

# Each row is one process, and they run side by side. Within a row, order matters.
COMPILERS = [
    ["wordnet", "detection", "characters", "equivalents", "wikinames"],
    ["frequencies", "words", "taxonomy", "meanings", "synsets", "lexicon"],
]


class BuildWithData(build_py):
    def run(self) -> None:
        super().run()
        command = [sys.executable, "-m", "resources.compilers", str(COMPILED)]
        with ThreadPoolExecutor() as pool:
            if any(pool.map(subprocess.call, [command + names for names in COMPILERS])):
                # An editable install would turn any other exception into a hidden warning.
                sys.exit("The bundled data could not be compiled. The cause is printed above.")
        if not self.editable_mode:
            target = Path(self.build_lib, "spacy_msa", COMPILED)
            shutil.rmtree(target, ignore_errors=True)
            shutil.copytree(COMPILED, target)
