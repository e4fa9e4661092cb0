#!/usr/bin/env python3
"""Times every mode of ptxfe, and the library's calls, on modules of different shapes."""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import shapes
from measure import MODES, measure

SHAPES = [
    shapes.library_code,
    shapes.dwarf_bytes,
    shapes.line_info,
    shapes.initializer,
    shapes.giant_function,
    shapes.tiny_functions,
    shapes.wgmma_operands,
]


def ptxas_front_end(ptxas: str, module: Path, scratch: Path) -> list[str]:
    """With a stray brace at its end, ptxas parses and checks a module and then stops."""
    stopped = Path(shutil.copyfile(module, scratch / "stopped.ptx"))
    with stopped.open("r+", errors="replace") as text:
        target = next(line for line in text if line.lstrip().startswith(".target"))
        text.seek(0, 2)
        text.write("\n}\n")
    return [ptxas, f"-arch={target.split()[1].rstrip(',')}", str(stopped), "-o", "/dev/null"]


def time_modes(args: argparse.Namespace, module: Path, scratch: Path) -> None:
    tree = scratch / "tree.json"
    subprocess.run([args.ptxfe, "--json", "-o", tree, module], check=True)
    commands = {mode: [args.ptxfe, f"--{mode}", str(module)] for mode in MODES}
    commands["from-json"] = [args.ptxfe, "--from-json", "--syntax-only", str(tree)]
    others = {"peer": [*args.peer.split(), str(module)]} if args.peer else {}
    if shutil.which(args.ptxas):
        others["ptxas"] = ptxas_front_end(args.ptxas, module, scratch)
    rounds = [
        {name: measure(command) for name, command in (commands | others).items()}
        for _ in range(args.runs)
    ]
    seconds = {name: statistics.median(each[name].seconds for each in rounds) for name in rounds[0]}
    size = module.stat().st_size
    print(f"{module.name}, {size / 1e6:.1f} MB")
    for name, spent in seconds.items():
        if name in commands and rounds[0][name].status:
            sys.exit(f"failed: {' '.join(commands[name])}")
        ratio = f"{seconds['ptxas'] / spent:6.1f}x ptxas" if "ptxas" in seconds else ""
        memory = max(each[name].peak_bytes for each in rounds) / size
        print(f"  {name:12} {size / spent / 1e6:7.1f} MB/s {memory:6.1f} bytes per byte {ratio}")
    sys.stdout.flush()
    subprocess.run([args.library, module], check=True)
    subprocess.run([args.edits, module], check=True)


def elapsed(command: list[str], runs: int) -> float:
    def once() -> float:
        start = time.perf_counter()
        measure(command)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(runs))


def time_start_and_threads(args: argparse.Namespace, scratch: Path) -> None:
    small = str(shapes.write(shapes.library_code, 800, scratch))
    ratio = elapsed([args.ptxfe, small], 500) / elapsed(["/bin/true"], 500)
    print(f"a 1 KB file takes {ratio:.2f} times as long as /bin/true")
    many = [str(shapes.write(shapes.library_code, 1_000_000, scratch))] * 100
    one, two = (elapsed([args.ptxfe, jobs, *many], args.runs) for jobs in ("-j1", "-j2"))
    print(f"-j2 on 100 files is {one / two:.2f} times as fast as -j1")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ptxfe")
    parser.add_argument("library", help="the program built from bench/library.c")
    parser.add_argument("edits", help="the program built from bench/edits.c")
    parser.add_argument("files", nargs="*", type=Path, help="in place of the generated shapes")
    parser.add_argument("--ptxas", default="ptxas", help="the baseline, if it is installed")
    parser.add_argument("--peer", help="another parser's command; the file is appended")
    parser.add_argument("--size", type=int, default=10_000_000, help="of each shape, in bytes")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for module in args.files or (shapes.write(shape, args.size, scratch) for shape in SHAPES):
            time_modes(args, module, scratch)
        time_start_and_threads(args, scratch)


if __name__ == "__main__":
    main()
