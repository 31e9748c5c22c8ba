"""An experiment's independent fits, spread over the machine's cores."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Sequence
from typing import Any

from worked_examples.display.output import progress


def _do(job: Callable[[], Any]) -> Any:
    return job()


def in_parallel(jobs: Sequence[Callable[[], Any]], what: str) -> list[Any]:
    """Each job's result, in order. A job has to pickle, as a `partial` of a function does."""
    n_workers = min(os.cpu_count() or 1, len(jobs), 16)
    ignore_ctrl_c = signal.SIGINT, signal.SIG_IGN  # the command itself answers it, and ends them
    with multiprocessing.Pool(n_workers, signal.signal, ignore_ctrl_c) as pool:
        return list(progress(pool.imap(_do, jobs), len(jobs), what))
