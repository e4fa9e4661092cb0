#!/usr/bin/env python3
"""Large inputs, in every mode, under `ulimit -v` and `timeout`: each must end as it should.

With --growth it also measures each at a tenth of the size, and lists those whose time or memory
grows more than 13 times. That is a benchmark, and needs a quiet machine.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import shapes
from measure import MODES, Cost, measure

MB = 1_000_000
PARSE_FAILS = set(MODES) - {"dump-tokens"}

# A shape, its size, and the modes that must find an error in it.
CASES: list[tuple[shapes.Shape, int, set[str]]] = [
    (shapes.library_code, 300 * MB, set()),
    (shapes.labels, 30 * MB, set()),  # a million
    (shapes.tiny_functions, 200 * MB, set()),  # a million
    (shapes.giant_function, 30 * MB, set()),
    (shapes.initializer, 10 * MB, set()),  # two million elements
    (shapes.long_comment, 10 * MB, set()),
    (shapes.long_string, 10 * MB, set()),
    (shapes.long_name, 10 * MB, set()),
    (shapes.huge_ranges, 10 * MB, set()),
    (shapes.syntax_errors, 25 * MB, PARSE_FAILS),  # a million
    (shapes.check_errors, 28 * MB, {"check", "lint"}),  # a million
    (shapes.nul_bytes, 10 * MB, set(MODES)),
]


def run_limited(ptxfe: str, mode: str, module: Path) -> Cost:
    kilobytes = (100 * MB + 20 * module.stat().st_size) // 1024
    limits = f'ulimit -v {kilobytes} && exec timeout 300 "$@"'
    return measure(["sh", "-c", limits, "sh", ptxfe, f"--{mode}", "--max-errors=0", str(module)])


def growth(ptxfe: str, mode: str, tenth: Path, whole: Path) -> float:
    """By the best of three runs: a virtual machine's first use of its memory is very slow."""
    small, large = (
        min((run_limited(ptxfe, mode, module) for _ in range(3)), key=lambda cost: cost.seconds)
        for module in (tenth, whole)
    )
    return max(large.seconds / small.seconds, large.peak_bytes / small.peak_bytes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ptxfe")
    parser.add_argument("--growth", action="store_true")
    parser.add_argument("--only", default="", help="a part of a shape's name")
    args = parser.parse_args()
    passed = failed = 0
    for shape, size, refusing_modes in CASES:
        if args.only not in shape.__name__:
            continue
        with tempfile.TemporaryDirectory() as scratch:
            module = shapes.write(shape, size, Path(scratch))
            tenth = shapes.write(shape, size // 10, Path(scratch)) if args.growth else None
            print(f"{shape.__name__:15}", end="")
            for mode in MODES:
                cost = run_limited(args.ptxfe, mode, module)
                times = growth(args.ptxfe, mode, tenth, module) if tenth else 0
                is_right = cost.status == (mode in refusing_modes) and times <= 13
                passed, failed = passed + is_right, failed + (not is_right)
                verdict = "" if is_right else f" FAILED (status {cost.status})"
                print(f" {mode}{f' {times:.1f}x' if tenth else ''}{verdict};", end="", flush=True)
            print()
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0 or passed == 0)


if __name__ == "__main__":
    sys.exit(main())
