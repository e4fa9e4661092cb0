"""Runs a command, and says what it cost."""

import os
import subprocess
import sys
from dataclasses import dataclass

MODES = [
    "syntax-only",
    "check",
    "lint",
    "print",
    "summary",
    "dump-ast",
    "dump-tokens",
    "dump-cfg",
    "json",
]
RSS_UNIT = 1 if sys.platform == "darwin" else 1024  # bytes


@dataclass
class Cost:
    status: int
    seconds: float  # of CPU time, user and system
    peak_bytes: int  # never less than this script's own, which the child starts as a copy of


def measure(command: list[str]) -> Cost:
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return Cost(child.returncode, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * RSS_UNIT)
