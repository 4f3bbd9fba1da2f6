import os
from functools import partial

import pytest

from spacy_msa import SpacyMsaError, workers


def test_a_dead_worker_gets_a_message():
    with (
        pytest.raises(SpacyMsaError, match=r"died.*Use less"),
        workers.worker_pool(1, "Use less") as pool,
    ):
        pool.submit(partial(os._exit, 1)).result()
