"""The `build_py` command, extended to compile the bundled data into the package."""

import subprocess
import sys
from pathlib import Path

from setuptools.command.build_py import build_py


class BuildWithData(build_py):
    def run(self) -> None:
        super().run()
        root = Path() if self.editable_mode else Path(self.build_lib, "spacy_msa")
        target = root / "resources" / "compiled"
        subprocess.run([sys.executable, "-m", "resources.compilers", str(target)], check=True)
