"""Run a load's batches on a Dask cluster, and explain the ways in which a cluster fails."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, wait
from functools import partial
from typing import Any, TypeVar

from gowdb.errors import GowdbError, missing_extra
from gowdb.messages import log
from gowdb.parallel import ordered_map

T = TypeVar("T")
R = TypeVar("R")

_CONNECT_SECONDS = 10
_NO_WORKERS_SECONDS = 120
"""How long a cluster may have no worker. One that scales on demand starts with none."""
_RESUME = "What was loaded is complete: load again to finish."


def map_on_cluster(scheduler: str, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """The result for each item, in order. Dask itself repeats the work of a worker that dies."""
    try:
        from distributed import Client, KilledWorker
        from distributed.comm import resolve_address
        from distributed.utils import silence_logging_cmgr
    except ImportError as error:
        raise missing_extra("cluster") from error
    try:
        # A client made with a malformed address stays open, and can block the start of the next.
        resolve_address(scheduler)
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise GowdbError(f"No Dask scheduler answers at {scheduler}.") from error
    # Dask logs a traceback for each of the failures that are explained here.
    with silence_logging_cmgr(logging.CRITICAL), client:
        try:
            ahead = 2 * max(2, _threads(client))
            executor = client.get_executor(pure=False)
            yield from ordered_map(executor, function, items, ahead, partial(_result, client))
        except KilledWorker as error:
            raise GowdbError(
                "Dask's workers died each time that they were given one batch of documents, "
                f"perhaps for lack of memory. {_RESUME}"
            ) from error
        except Exception as error:  # Dask raises a different one at each point of a request
            if not isinstance(error, CancelledError) and client.status == "running":
                raise
            raise GowdbError(f"Lost the Dask scheduler at {scheduler}. {_RESUME}") from error


def _result(client: Any, future: Future[R]) -> R:
    """Wait for a result for as long as the cluster has a worker that could give it."""
    empty_since = None
    while not wait([future], timeout=1).done:
        if _threads(client):
            empty_since = None
        elif empty_since is None:
            empty_since = time.monotonic()
            log.warning("The Dask cluster has no workers. Waiting %d s.", _NO_WORKERS_SECONDS)
        elif time.monotonic() - empty_since > _NO_WORKERS_SECONDS:
            raise GowdbError(f"The Dask cluster still has no workers. Start some. {_RESUME}")
    return future.result()


def _threads(client: Any) -> int:
    """How many threads the cluster's workers have. Raises CancelledError if it does not answer."""
    try:
        return sum(client.nthreads(callback_timeout=6 * _CONNECT_SECONDS).values())
    except OSError as error:
        raise CancelledError from error
