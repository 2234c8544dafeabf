"""Other processes, for work that holds the GIL: compiling and drawing.

Unlike those of `multiprocessing`, they never run the caller's script again, and they end however this process does.
"""

import gc
import os
import pickle
import sys
import warnings
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from subprocess import DEVNULL, PIPE, Popen
from threading import get_ident
from typing import Generic, Self, TypeVar

Result = TypeVar("Result")
Warned = list[tuple[str, type[Warning]]]


class PendingResult(Generic[Result]):
    """If no helper does it, or one fails, it is done here. So any error is raised as it would be without them."""

    def __init__(self, task: Callable[[], Result], sent: "Future[tuple[Result, Warned]] | None" = None) -> None:
        self._task, self._sent = task, sent

    def wait(self) -> None:
        """Until a helper has done it, or has failed to."""
        if self._sent:
            self._sent.exception()

    @cached_property
    def result(self) -> Result:
        if not self._sent or self._sent.cancel() or self._sent.exception():
            return self._task()
        result, warned = self._sent.result()
        for text, category in warned:
            warnings.warn(text, category, stacklevel=1)
        return result


class Helpers:
    """Up to `most` processes, each started when there is work for it."""

    def __init__(self, most: int) -> None:
        self._threads = ThreadPoolExecutor(most, thread_name_prefix="warodds") if most else None
        self._processes: dict[int, Popen[bytes]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._threads:
            self._threads.shutdown(wait=False, cancel_futures=True)
        while self._processes:
            _stop(self._processes.popitem()[1])

    def send(self, task: Callable[[], Result]) -> PendingResult[Result]:
        return PendingResult(task, self._threads.submit(self._run, task) if self._threads else None)

    def _run(self, task: Callable[[], Result]) -> tuple[Result, Warned]:
        message = pickle.dumps(task)
        process = self._processes[get_ident()] = self._processes.get(get_ident()) or _start()
        assert process.stdin
        assert process.stdout
        process.stdin.write(message)
        process.stdin.flush()
        reply: tuple[Result, Warned] = pickle.load(process.stdout)
        return reply


def _start() -> Popen[bytes]:
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-P", "-m", __name__, str(gc.get_threshold()[0])]
    return Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment)


def _stop(process: Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()


def _serve() -> None:
    gc.set_threshold(int(sys.argv[1]))
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    while True:
        task = pickle.load(sys.stdin.buffer)
        with warnings.catch_warnings(record=True) as caught:
            result = task()
        pickle.dump((result, [(str(each.message), each.category) for each in caught]), replies)
        replies.flush()


if __name__ == "__main__":
    _serve()
