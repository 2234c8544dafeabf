"""Giving memory back, since the workbench may run all day."""

import ctypes
import gc
import sys


def release_memory() -> None:
    """A long roster's attack tables hold circular references, and glibc keeps what each thread has freed."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
