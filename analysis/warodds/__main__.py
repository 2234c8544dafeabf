"""The process: it imports the command line only once Ctrl-C can be met calmly."""

import gc
import io
import os
import sys
import traceback
from typing import NoReturn

FAILED = 2
INTERRUPTED = 130
RARE_COLLECTIONS = 50_000
"""Compiling and drawing make millions of objects that last, and Python would look for garbage after every 700."""


def run() -> NoReturn:
    gc.set_threshold(RARE_COLLECTIONS)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name that the terminal cannot show is no crash
    try:
        from warodds.cli.main import main

        status = main()
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr, flush=True)
        os._exit(INTERRUPTED)  # a normal exit would wait for a worker that may be deep in the compiler
    except Exception:  # Python's own status would be 1, which means that a roster is mispriced
        traceback.print_exc()
        status = FAILED
    gc.freeze()  # or Python would spend half a second looking for garbage as it exits
    sys.exit(status)


if __name__ == "__main__":
    run()
