import runpy

from numba import config

SOURCE = "from spacy_msa.arrays.kernels import kernel\n@kernel\ndef double(x):\n    return 2 * x\n"


def test_a_kernel_runs_where_no_cache_can_be_written(tmp_path, monkeypatch):
    (tmp_path / "loops.py").write_text(SOURCE)
    (blocked := tmp_path / "__pycache__").touch()  # Not even root can make a folder in a file.
    monkeypatch.setattr(config, "CACHE_DIR", "")
    for variable in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(blocked))
    double = runpy.run_path(str(tmp_path / "loops.py"))["double"].compiled
    assert double(21) == 42
    assert double.signatures
