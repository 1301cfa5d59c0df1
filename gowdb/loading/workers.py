"""Where batches are processed: on local processes, or on a Dask cluster."""

import gc
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import TypeVar

import psutil

from gowdb.errors import GowdbError
from gowdb.loading.batch import BatchResult, Job, process
from gowdb.loading.cluster import map_on_cluster
from gowdb.messages import either, option
from gowdb.parallel import batched, ordered_map
from gowdb.parsing import models
from gowdb.recipe import Parser, Recipe

T = TypeVar("T")
R = TypeVar("R")

_BATCH = 40_000
"""Characters."""
_BATCHES_PER_WORKER = 5
"""A worker takes as long to start as to parse this many, so a small load starts fewer."""
_WORKER_BYTES = 400 << 20
"""The memory of a worker with one of spaCy's small models."""
_PYTORCH_BYTES = 2100 << 20
"""What a transformer adds to that, with the library that runs it."""
_THREADS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_ENVIRONMENT = dict.fromkeys(_THREADS, "1") | {
    # glibc would hand each of the model's arrays back to the system, and fault it in again.
    "MALLOC_TRIM_THRESHOLD_": str(128 << 20),
    "MALLOC_MMAP_THRESHOLD_": str(16 << 20),
}


def process_batches(
    jobs: Iterable[Job], recipe: Recipe, workers: int | None, scheduler: str | None = None
) -> Generator[BatchResult, None, None]:
    """Parse and build jobs in batches, giving the results in order."""
    return map_batches(partial(process, recipe), jobs, Job.size, recipe.parser, workers, scheduler)


def map_batches(
    work: Callable[[list[T]], R],
    items: Iterable[T],
    size: Callable[[T], int],
    parser: Parser,
    workers: int | None,
    scheduler: str | None = None,
) -> Generator[R, None, None]:
    """The result of `work` for each batch of items, in order. No items start no process.

    `size` is in characters, and `parser` has the models that a worker will load.
    """
    from loky import cpu_count

    batches = batched(items, size, _BATCH)
    most = workers or _affordable(cpu_count(), parser)
    first = list(islice(batches, 1 if workers else most * _BATCHES_PER_WORKER))
    if not first:
        return
    batches = chain(first, batches)
    if scheduler:
        yield from map_on_cluster(scheduler, work, batches)
        return
    sizes = [sum(map(size, batch)) for batch in first]
    with _local(workers or min(most, _worth_starting(sizes, parser))) as (executor, count):
        yield from ordered_map(executor, work, batches, 2 * count)


def _worth_starting(sizes: list[int], parser: Parser) -> int:
    """How many workers such batches would keep busy for longer than one takes to start."""
    slowness = 40 if parser.constituency == "benepar" else 1
    return min(len(sizes), 1 + sum(sizes) * slowness // (_BATCH * _BATCHES_PER_WORKER))


def _affordable(cores: int, parser: Parser) -> int:
    """A worker for each core, as far as the free memory goes."""
    each = _WORKER_BYTES
    if parser.location:  # a model that the user named may be far larger than the default
        size, is_transformer = models.footprint(parser.location)
        each += size + (_PYTORCH_BYTES if is_transformer else 0)
    if parser.constituency == "benepar":
        each += _PYTORCH_BYTES
    return max(1, min(cores, int(psutil.virtual_memory().available) // each))


@contextmanager
def _local(workers: int) -> Iterator[tuple[Executor, int]]:
    from loky import ProcessPoolExecutor

    executor = ProcessPoolExecutor(
        workers, initializer=_start_worker, initargs=(os.getpid(),), env=_ENVIRONMENT
    )
    try:
        yield executor, workers
    except BrokenExecutor as error:
        again = either(python="load again", cli="run the command again")
        raise GowdbError(
            "A parsing process died, perhaps for lack of memory. What was loaded is whole: "
            f"{again} to finish, with fewer {option('workers')} if it happens again."
        ) from error
    finally:
        executor.shutdown(kill_workers=True)


def _start_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(200_000)  # parsing makes many small lists and next to no cycles

    def watch() -> None:
        try:
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                threading.Event().wait(1)
        finally:
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
