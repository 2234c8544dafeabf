"""A Dask cluster as an executor, whose jobs fail with a message when it loses its workers or its scheduler."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import partial
from threading import Event, Thread
from time import monotonic
from typing import Any

from warodds.errors import InputError, WaroddsError, quoted
from warodds.version import build

PATIENCE_SECONDS = 10
CHECK_SECONDS = 0.5
ASK_BUILD = "getattr(v := __import__('warodds').version, 'build', lambda: v.__version__)()"
"""As text, since a worker with other code may not be able to unpickle a function of ours."""


@contextmanager
def cluster_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor, and how many threads the cluster has."""
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError('scheduler: this needs Dask. In a clone of warodds, run pip install ".[cluster]".') from error
    with _without_dasks_log():
        try:
            if not address.strip():  # Dask would start a cluster of its own
                raise ValueError("the address is empty")
            client = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
        except Exception as error:  # Dask has no family of errors
            raise InputError(f"scheduler: cannot reach {quoted(address)}: {error}.") from error
        try:
            threads = _checked_threads(client, address)
            with _WatchedCluster(client, address) as executor:
                yield executor, threads
        finally:
            with suppress(Exception):
                client.close(timeout=PATIENCE_SECONDS)


@contextmanager
def _without_dasks_log() -> Iterator[None]:
    """It would print a traceback for each lost connection, beside our one message."""
    log = logging.getLogger("distributed")
    level = log.level
    log.setLevel(logging.CRITICAL + 1)
    try:
        yield
    except WaroddsError:
        logging.getLogger("distributed.client").setLevel(log.level)  # its attempt to reconnect outlives it
        raise
    finally:
        log.setLevel(level)


def _checked_threads(client: Any, address: str) -> int:
    try:
        client.wait_for_workers(1, PATIENCE_SECONDS)
        versions, threads = set(client.run(eval, ASK_BUILD, {}).values()), sum(client.nthreads().values())
    except TimeoutError as error:
        raise InputError(f"scheduler: {quoted(address)} has no workers. Start some with dask worker.") from error
    except ImportError as error:
        raise InputError(f"scheduler: a worker of {quoted(address)} lacks warodds. Install it there.") from error
    except Exception as error:
        raise _failure(address, error) from error
    if others := versions - {build()}:
        raise InputError(
            f"scheduler: a worker of {quoted(address)} has warodds {min(others)}, but this is {build()}. "
            "Install the same one."
        )
    return int(threads)


def _failure(address: str, error: BaseException) -> WaroddsError:
    if isinstance(error, WaroddsError):
        return error
    cause = f"{type(error).__name__}: {error}".splitlines()[0][:200].rstrip(":. ")
    return WaroddsError(
        f"scheduler: the cluster at {quoted(address)} failed ({cause}). "
        "Check that it is running, with the same versions of Python, Dask and warodds."
    )


class _WatchedCluster(Executor):
    """Dask itself would wait for ever for a new worker."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._waiting: dict[Future[Any], Any] = {}
        self._last_seen, self._closed = monotonic(), Event()
        for task in (self._ask_for_workers, self._watch):  # apart, since a question to a frozen scheduler never returns
            Thread(target=self._repeat, args=(task,), daemon=True).start()

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> "Future[Any]":
        future: Future[Any] = Future()
        try:
            self._waiting[future] = remote = self._client.submit(function, *arguments, pure=False, **keywords)
            remote.add_done_callback(partial(self._collect, future))
        except Exception as error:
            raise _failure(self._address, error) from error
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed.set()
        self._waiting.clear()

    def _collect(self, future: "Future[Any]", remote: Any) -> None:
        with suppress(InvalidStateError):  # it was cancelled, or has failed already
            try:
                result = remote.result()
            except BaseException as error:  # a cancelled job raises no ordinary exception
                future.set_exception(_failure(self._address, error))
            else:
                future.set_result(result)
        self._waiting.pop(future, None)

    def _repeat(self, task: Callable[[], None]) -> None:
        while not self._closed.wait(CHECK_SECONDS):
            task()

    def _ask_for_workers(self) -> None:
        with suppress(Exception):
            if self._client.nthreads():
                self._last_seen = monotonic()

    def _watch(self) -> None:
        if monotonic() - self._last_seen > 3 * PATIENCE_SECONDS:
            lost = f"scheduler: {quoted(self._address)} has lost its workers, or no longer answers. Start it again."
            for future in list(self._waiting):
                with suppress(InvalidStateError):
                    future.set_exception(WaroddsError(lost))
