"""Where batches are processed: on local processes, or on a Dask cluster."""

import gc
import os
import signal
import threading
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import chain, islice

import psutil

from gowdb.errors import GowdbError, missing_extra
from gowdb.loading.batch import Job, Outcome, process
from gowdb.parallel import batched, ordered_map
from gowdb.recipe import Recipe

_BATCH = 40_000
"""Characters."""
_BATCHES_PER_WORKER = 5
"""A worker takes as long to start as to parse this many, so a small load starts fewer."""
_THREADS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_ENVIRONMENT = dict.fromkeys(_THREADS, "1") | {
    # glibc would hand each of the model's arrays back to the system, and fault it in again.
    "MALLOC_TRIM_THRESHOLD_": str(128 << 20),
    "MALLOC_MMAP_THRESHOLD_": str(16 << 20),
}


def outcomes(
    jobs: Iterable[Job], recipe: Recipe, workers: int | None, scheduler: str | None = None
) -> Generator[Outcome, None, None]:
    """Process jobs in batches, giving the outcomes in order. No jobs start no process."""
    batches = batched(jobs, Job.size, _BATCH)
    if workers is None:
        from loky import cpu_count

        first = list(islice(batches, _affordable(cpu_count(), recipe) * _BATCHES_PER_WORKER))
        size = sum(job.size() for batch in first for job in batch)
        slowness = 40 if recipe.parser.constituency == "benepar" else 1
        wanted = 1 + size * slowness // (_BATCH * _BATCHES_PER_WORKER)
        workers = min(wanted, len(first), _affordable(cpu_count(), recipe))
    else:
        first = list(islice(batches, 1))
    if not first:
        return
    place: AbstractContextManager[tuple[Executor, int]]
    place = _cluster(scheduler) if scheduler else _local(workers)
    with place as (executor, count):
        yield from ordered_map(executor, partial(process, recipe), chain(first, batches), 2 * count)


def _affordable(cores: int, recipe: Recipe) -> int:
    """A worker for each core, as far as the free memory goes."""
    each = (2500 if recipe.parser.constituency == "benepar" else 400) << 20
    return max(1, min(cores, int(psutil.virtual_memory().available) // each))


@contextmanager
def _local(workers: int) -> Iterator[tuple[Executor, int]]:
    from loky import ProcessPoolExecutor

    executor = ProcessPoolExecutor(
        workers, initializer=_serve, initargs=(os.getpid(),), env=_ENVIRONMENT
    )
    try:
        yield executor, workers
    except BrokenExecutor as error:
        raise GowdbError(
            "A parsing process died, perhaps for lack of memory. What was loaded is whole: "
            "run the command again to finish, with fewer --workers if it happens again."
        ) from error
    finally:
        executor.shutdown(kill_workers=True)


def _serve(parent: int) -> None:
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


@contextmanager
def _cluster(scheduler: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError as error:
        raise missing_extra("cluster") from error
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise GowdbError(f"No Dask scheduler answers at {scheduler}.") from error
    with client:
        yield client.get_executor(pure=False), max(2, sum(client.nthreads().values()))
