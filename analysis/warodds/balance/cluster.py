"""A Dask cluster as an executor."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from warodds.errors import InputError, quoted

PATIENCE_SECONDS = 10


@contextmanager
def cluster_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor, and how many threads the cluster has."""
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError('scheduler: this needs Dask. In a clone of warodds, run pip install ".[cluster]".') from error
    try:
        if not address.strip():  # Dask would start a cluster of its own
            raise ValueError("the address is empty")
        client = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"scheduler: cannot reach {quoted(address)}: {error}.") from error
    with client:
        try:
            client.wait_for_workers(1, PATIENCE_SECONDS)
            client.run(exec, "import warodds", {})
        except TimeoutError as error:
            raise InputError(f"scheduler: {quoted(address)} has no workers. Start some with dask worker.") from error
        except ImportError as error:
            raise InputError(f"scheduler: a worker of {quoted(address)} lacks warodds. Install it there.") from error
        yield client.get_executor(pure=False), sum(client.nthreads().values())
