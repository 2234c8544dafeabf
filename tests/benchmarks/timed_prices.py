"""Timing a command that prices a roster: on two workers, with its kernel compiled and no player trained."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from time import perf_counter

from warodds.engine.compiled.cache import cache_folder

FOUND_A_PROBLEM = 1


def run(*arguments, cache=None):
    """What it printed, its seconds, and the most megabytes that it held."""
    started, environment = perf_counter(), os.environ | ({"WARODDS_CACHE": cache} if cache else {})
    command = [sys.executable, "-m", "warodds", *map(str, arguments)]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        output, (_, status, usage) = process.stdout.read(), os.wait4(process.pid, 0)
    if (code := os.waitstatus_to_exitcode(status)) and (arguments[0], code) != ("check", FOUND_A_PROBLEM):
        raise subprocess.CalledProcessError(code, command)
    return output, perf_counter() - started, usage.ru_maxrss / 1024


def priced(command, *arguments):
    with tempfile.TemporaryDirectory() as cache:
        for kernel in cache_folder().glob("*.kernel"):
            shutil.copy(kernel, cache)
        output, *cost = run(command, *arguments, "--seed", 1, "--workers", 2, "--format", "json", cache=cache)
    return json.loads(output), *cost


def seconds_for_urban_war(*flags):
    """The yardstick, which makes times comparable between machines."""
    run("odds", "uw", "skirmish", "--a", "Trooper", "--b", "Trooper", "--trials", 1)
    return priced("balance", "urban-war-army-list", *flags)[1]
