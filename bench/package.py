"""Times the calls of the Python package, on a small and a large module."""

import argparse
import pickle
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import shapes
from measure import measure

import ptxfe

# The rewrite that is timed as a whole program, beside `ptxfe --print`.
SAMPLE = """
import sys, ptxfe
module = ptxfe.load(sys.argv[1])
for kernel in module.kernels:
    print(kernel.name, [(p.name, p.size, p.offset) for p in kernel.parameters])
    for load in kernel.instructions("ld"):
        if load.modifiers.get("space") == "global":
            load.insert_before("fence.acq_rel.gpu;")
module.check()
text = str(module)
"""


def fence_loads(module: ptxfe.Module) -> None:
    for load in module.instructions("ld", space="global"):
        load.insert_before("fence.acq_rel.gpu;")


def fence_loads_by_regex(module: ptxfe.Module) -> str:
    return re.sub(r"(?m)^\s*ld\.global", r"\tfence.acq_rel.gpu;\n\g<0>", module.source.decode())


def read_operands(module: ptxfe.Module) -> None:
    for instruction in module.instructions():
        for operand in instruction.operands:
            _ = operand.symbol


def read_values(module: ptxfe.Module) -> None:
    for function in module.functions:
        for value in function.flow().values:
            _ = value.uses


CALLS: dict[str, Callable[[ptxfe.Module], object]] = {
    "load": lambda module: ptxfe.load(module.name),
    "check": ptxfe.Module.check,
    "lint": ptxfe.Module.lint,
    "str": str,
    "parameters": lambda module: [kernel.parameters for kernel in module.kernels],
    "every opcode": lambda module: [each.opcode for each in module.instructions()],
    "every operand's symbol": read_operands,
    "every value's uses": read_values,
    "fence each global load": fence_loads,
    "the same by a regex": fence_loads_by_regex,
    "summary": ptxfe.Module.summary,
    "renumber": ptxfe.Module.renumber,
    "diff": lambda module: ptxfe.diff(module, module),
    "pickle and unpickle": lambda module: pickle.loads(pickle.dumps(module)),
}


def cpu_seconds(call: Callable[[ptxfe.Module], object], path: Path) -> float:
    module = ptxfe.load(path)
    start = time.process_time()
    call(module)
    return time.process_time() - start


def time_module(command: str, path: Path) -> None:
    size = path.stat().st_size
    runs = 301 if size < 100_000 else 3
    print(f"Python: {path.name}, {size:,} bytes")
    for name, call in CALLS.items():
        spent = statistics.median(cpu_seconds(call, path) for _ in range(runs))
        print(f"  {name:24} {spent * 1e3:9.3f} ms")
    programs = [[sys.executable, "-c", SAMPLE, str(path)], [command, "--print", str(path)]]
    rounds = [[measure(program) for program in programs] for _ in range(7)]
    if any(cost.status for costs in rounds for cost in costs):
        sys.exit(f"the sample failed on {path}")
    sample, printing = (statistics.median(costs[i].seconds for costs in rounds) for i in (0, 1))
    print(f"  {'a whole rewrite':24} {sample * 1e3:9.3f} ms, {sample / printing:.1f}x --print")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ptxfe", help="the command")
    parser.add_argument("files", nargs="*", type=Path, help="in place of the generated modules")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        sizes = (2_000, 10_000_000)
        generated = (shapes.write(shapes.library_code, size, Path(scratch)) for size in sizes)
        for path in args.files or generated:
            time_module(args.ptxfe, path)


if __name__ == "__main__":
    main()
