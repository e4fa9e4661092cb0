"""Generated modules of different shapes, for the benchmarks and the tests of large inputs.

Each function yields the pieces of a module that grows linearly with `size`, which is about its
length in bytes.
"""

import random
from collections.abc import Callable, Iterator
from pathlib import Path

HEADER = ".version 8.0\n.target sm_90a\n.address_size 64\n"
Shape = Callable[[int], Iterator[str]]


def kernel(name: str, registers: int) -> str:
    return (
        f".visible .entry {name}(.param .u64 {name}_param_0)\n{{\n"
        f"\t.reg .pred %p<{registers}>;\n\t.reg .b32 %r<{registers}>;\n"
        f"\t.reg .f32 %f<{registers}>;\n\t.reg .b64 %rd<{registers}>;\n"
        f"\tld.param.u64 \t%rd0, [{name}_param_0];\n\tmov.u32 \t%r0, %tid.x;\n"
    )


def step(index: int, label: str, location: str = "") -> str:
    """About 300 bytes of what a compiler makes of a loop body."""
    n, before = index + 1, index
    return (
        f"{location}\tmul.wide.u32 \t%rd{n}, %r{before}, 4;\n"
        f"\tadd.s64 \t%rd{n}, %rd{before}, %rd{n};\n"
        f"{location}\tld.global.nc.f32 \t%f{n}, [%rd{n}+{4 * (n % 64)}];\n"
        f"\tfma.rn.f32 \t%f{n}, %f{n}, 0f3F800000, %f{before};\n"
        f"{location}\tadd.s32 \t%r{n}, %r{before}, 1;\n"
        f"\tsetp.lt.s32 \t%p{n}, %r{n}, 1024;\n"
        f"\t@%p{n} bra \t{label}_{n};\n"
        f"\tst.global.f32 \t[%rd{n}], %f{n};\n{label}_{n}:\n"
    )


def kernels(size: int, steps: int, has_locations: bool = False) -> Iterator[str]:
    yield HEADER
    for number in range(max(1, size // (200 + steps * (380 if has_locations else 300)))):
        yield kernel(f"kernel{number}", steps + 1)
        for index in range(steps):
            location = f"\t.loc\t1 {index} 7 // kernel.py:{index}:7\n" if has_locations else ""
            yield step(index, f"$L__BB{number}", location)
        yield "\tret;\n}\n"
    yield '.file 1 "kernel.py"\n'


def library_code(size: int) -> Iterator[str]:
    return kernels(size, min(200, 1 + size // 400))


def line_info(size: int) -> Iterator[str]:
    return kernels(size, 200, has_locations=True)


def giant_function(size: int) -> Iterator[str]:
    return kernels(size, size // 330)


def tiny_functions(size: int) -> Iterator[str]:
    return kernels(size, 0)


def dwarf_bytes(size: int) -> Iterator[str]:
    yield from kernels(size // 4, 50, has_locations=True)
    generator = random.Random(1)
    yield ".section .debug_info\n{\n"
    yield from (f".b8 {generator.randrange(128)}\n" for _ in range(size // 10))
    yield "}\n"


def initializer(size: int) -> Iterator[str]:
    generator = random.Random(1)
    yield HEADER + ".global .align 4 .b8 table[] = {0"
    yield from (f", {generator.randrange(256)}" for _ in range(size * 2 // 9))
    yield "};\n"


def wgmma_operands(size: int) -> Iterator[str]:
    accumulators = ", ".join(f"%f{index}" for index in range(128))
    line = (
        f"\twgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16 {{{accumulators}}},"
        " %rd1, %rd2, %p1, 1, 1, 0, 0;\n"
    )
    yield HEADER + kernel("gemm", 128)
    yield from (line for _ in range(size // len(line)))
    yield "\tret;\n}\n"


def labels(size: int) -> Iterator[str]:
    yield HEADER + kernel("k", 1)
    yield from (f"$L{index}:\n\t@%p0 bra $L{index // 2};\n" for index in range(size // 30))
    yield "\tret;\n}\n"


def long_comment(size: int) -> Iterator[str]:
    yield HEADER + "/*" + "* words\n" * (size // 16) + "*/ //" + "x" * (size // 2)


def long_string(size: int) -> Iterator[str]:
    yield HEADER + '.file 1 "' + "x" * size + '"\n'


def long_name(size: int) -> Iterator[str]:
    yield HEADER + ".entry " + "x" * size + "() { ret; }\n"


def huge_ranges(size: int) -> Iterator[str]:
    yield HEADER
    for number in range(size // 80):
        yield f".entry k{number}() {{ .reg .b32 %r<2000000000>; mov.b32 %r1999999999, 0; ret; }}\n"


def syntax_errors(size: int) -> Iterator[str]:
    yield HEADER + kernel("k", 1)
    yield from ("\tld.u32 %r0, [%rd0-4];\n\tadd.sta.s32 %r0, %r0, 1;\n" for _ in range(size // 50))
    yield "}\n"


def check_errors(size: int) -> Iterator[str]:
    yield HEADER + kernel("k", 1)
    yield from (f"\tmov.b32 %r0, nowhere{index};\n" for index in range(size // 28))
    yield "}\n"


def nul_bytes(size: int) -> Iterator[str]:
    yield HEADER + "\0" * size + ";"


def write(shape: Shape, size: int, folder: Path) -> Path:
    path = folder / f"{shape.__name__}-{size}.ptx"
    with path.open("w") as file:
        file.writelines(shape(size))
    return path
