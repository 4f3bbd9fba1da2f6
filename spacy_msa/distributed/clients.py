"""Connect to a Dask scheduler, or start one."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from typing import Any

from spacy_msa.errors import MissingExtraError, SettingError, SpacyMsaError

logger = logging.getLogger(__name__)


def check_installed() -> None:
    if find_spec("distributed") is None:
        raise MissingExtraError("--scheduler needs Dask. Run: pip install 'spacy-msa[dask]'")


@contextmanager
def connect(scheduler: str) -> Iterator[Any]:
    """A client of the scheduler at an address, or of a process for each core if it is "local"."""
    from distributed import Client, KilledWorker, LocalCluster
    from distributed.client import FutureCancelledError
    from distributed.comm import get_address_host_port

    with ExitStack() as stack:
        address = scheduler
        if scheduler == "local":
            address = stack.enter_context(
                LocalCluster(
                    threads_per_worker=1,
                    dashboard_address=None,
                    scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
                    silence_logs=logging.CRITICAL,
                )
            )
        try:
            if scheduler != "local":
                get_address_host_port(scheduler)  # A Client given a malformed one hangs on exit.
            client = stack.enter_context(Client(address, set_as_default=False))
        except (OSError, ValueError) as error:
            raise SettingError(
                f"Cannot reach a Dask scheduler at {scheduler} ({error}). "
                "Pass an address such as tcp://host:8786, or local."
            ) from None
        if not client.nthreads():
            logger.warning("The scheduler at %s has no workers yet. Waiting for one.", scheduler)
        try:
            yield client
        except (KilledWorker, FutureCancelledError) as error:
            raise SpacyMsaError(
                f"The cluster gave up on a task ({error}). Check that the scheduler is running and "
                "that the workers have spacy-msa and enough memory for the largest file."
            ) from None
