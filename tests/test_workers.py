import os
from functools import partial
from types import SimpleNamespace

import pytest

from spacy_msa import SpacyMsaError, workers


@pytest.mark.parametrize(
    ("cores", "daemon", "is_here"), [(2, False, False), (1, False, True), (2, True, True)]
)
def test_a_job_moves_only_where_it_may_and_gains(cores, daemon, is_here, monkeypatch):
    monkeypatch.setattr(workers, "cpu_count", lambda: cores)
    monkeypatch.setattr(workers, "current_process", lambda: SimpleNamespace(daemon=daemon))
    with workers.in_background(os.getpid) as result:
        assert (result() == os.getpid()) == is_here


def test_a_dead_worker_gets_a_message():
    with (
        pytest.raises(SpacyMsaError, match=r"died.*Use less"),
        workers.worker_pool(1, "Use less") as pool,
    ):
        pool.submit(partial(os._exit, 1)).result()
