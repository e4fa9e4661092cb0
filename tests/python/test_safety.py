"""Each misuse gives an exception or the right result."""

import contextlib
import gc
import os
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from conftest import KERNELS, words

import ptxfe

HEADER = ".version 8.0\n.target sm_80\n.address_size 64\n"


def large_module(count):
    body = "\t.reg .b32 a;\n" + "\tadd.s32 a, a, 1;\n" * 100
    return ptxfe.parse(HEADER + "".join(f".entry k{n}()\n{{\n{body}}}\n" for n in range(count)))


def test_everything_keeps_its_module_alive():
    def kernel():
        return ptxfe.load(KERNELS).function("sum")

    loads, symbol, edge = (
        kernel().instructions("ld"),
        kernel().symbol,
        kernel().flow().loops[0].exits[0],
    )
    symbols = ptxfe.SymbolMap()
    symbols[symbol] = kernel().symbol
    gc.collect()
    assert [each.line for each in loads] == [29, 30, 35]
    assert symbols[symbol].declaration.line == 18 and symbols[symbol] != symbol
    assert edge.source.label.name == "again"


def test_a_removed_node_stays_readable(kernel, load):
    load.remove()
    assert (load.parent, load.function, load.is_attached) == (None, None, False)
    assert words(load) == "ld.global.u32 %r3, [%rd2+8];"
    for misuse in (
        load.remove,
        lambda: load.insert_after("ret;"),
        lambda: kernel.flow().values_used(load),
    ):
        with pytest.raises(ValueError):
            misuse()


def test_a_dead_symbol_has_only_its_name(kernel, load):
    unused = kernel.lookup("unused")
    unused.declaration.remove()
    assert (unused.name, unused.kind, unused.is_alive) == ("unused", "dead", False)
    for misuse in (
        lambda: unused.size,
        lambda: unused.uses,
        lambda: unused.rename("b"),
        lambda: load.set_operand(0, unused),
    ):
        with pytest.raises(ptxfe.StaleError):
            misuse()


def test_things_of_another_module_are_refused(kernel, load):
    other = ptxfe.load(KERNELS)
    foreign = next(other.instructions("mov"))
    for misuse in (
        lambda: load.insert_before(other.fragment("ret;")),
        lambda: load.move_before(foreign),
        lambda: load.set_operand(0, foreign.operands[0]),
        lambda: load.set_operand(0, foreign.operands[0].symbol),
        lambda: kernel.flow().values_used(foreign),
        lambda: kernel.flow().blocks[0].dominates(kernel.flow().blocks[1]),
    ):
        with pytest.raises(ValueError, match="belongs to another"):
            misuse()


def test_a_stale_flow(module, kernel, load):
    flow = kernel.flow()
    block, loop, value = flow.blocks[1], flow.loops[0], flow.values[0]
    module.function("twice").prepend("trap;")
    assert not flow.is_stale
    load.remove()
    assert flow.is_stale and "stale" in repr(loop) + repr(value)
    for misuse in (
        lambda: flow.blocks,
        lambda: block.live_in,
        lambda: loop.depth,
        lambda: value.uses,
        lambda: block.insert_at_start("trap;"),
    ):
        with pytest.raises(ptxfe.StaleError):
            misuse()


def test_a_loop_may_edit_what_it_iterates_over(kernel):
    seen = []
    for each in kernel.instructions():
        seen.append(each.line)
        if each.opcode == "mov":
            each.next.remove()
        each.insert_after("membar.gl;")
        each.move_to_end(kernel)
    assert seen == [29, 30, 31, 32, 35, 36, 37, 38, 39, 40, 41]


def test_objects_cannot_be_forged(kernel, load):
    class Mine(ptxfe.Node):
        pass

    for forge in (
        ptxfe.Node,
        Mine,
        lambda: object.__new__(ptxfe.Symbol),
        lambda: object.__new__(ptxfe.Module),
        lambda: setattr(load, "__class__", ptxfe.Function),
        lambda: ptxfe.Function.flow(load),
        lambda: pickle.dumps(load),
    ):
        with pytest.raises(TypeError):
            forge()


def test_an_argument_may_edit_the_module(module, load):
    class Index:
        def __index__(self):
            load.remove()
            return 0

    def names():
        module.function("twice").remove()
        yield "sum"

    load.set_operand(Index(), "%r4")
    module.inline(keep=names())
    assert load.operands[0].name == "%r4" and not load.is_attached


def test_a_finalizer_never_runs_inside_a_call(kernel):
    """Its question would overwrite the library's array while a list is being made of that."""
    flow = kernel.flow()
    values = flow.values
    expected = [value.uses for value in values]
    finalized = 0

    class Meddler:
        def __init__(self):
            self.cycle = self

        def __del__(self):
            nonlocal finalized
            finalized += len(values[finalized % len(values)].uses) + 1

    thresholds = gc.get_threshold()
    try:
        for threshold in range(1, 12):
            gc.set_threshold(threshold)
            for value, uses in zip(values, expected, strict=True):
                gc.collect(0)
                Meddler()
                assert value.uses == uses
    finally:
        gc.set_threshold(*thresholds)
    assert finalized and gc.isenabled()


def test_threads_may_share_a_module():
    first, second = large_module(20), large_module(20)
    done = threading.Event()

    def edit(module, other):
        for kernel, original in zip(module.kernels, other.kernels, strict=True):
            for add in list(kernel.instructions("add"))[::10]:
                add.insert_before(module.clone(next(original.instructions("add"))))
                assert module.check() == []

    def read():
        while not done.is_set():
            assert ptxfe.parse(str(first)).check() == []
            second.summary()
            with contextlib.suppress(ptxfe.StaleError):
                assert len(first.kernels[-1].flow().values) > 100
            ptxfe.Module().link(second)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    with ThreadPoolExecutor(4) as pool:
        readers = [pool.submit(read) for _ in range(2)]
        editors = [pool.submit(edit, first, second), pool.submit(edit, second, first)]
        errors = [each.exception() for each in editors]
        done.set()
    sys.setswitchinterval(interval)
    assert errors + [each.exception() for each in readers] == [None] * 4
    assert [len(list(each.instructions())) for each in (first, second)] == [2200, 2200]
    assert gc.isenabled()


@pytest.mark.parametrize(
    "call",
    [lambda module: ptxfe.parse(module.source), str, ptxfe.Module.check, ptxfe.Module.renumber],
)
def test_long_calls_let_other_threads_run(call):
    """With so long an interval, a thread gets the GIL only when another gives it up."""
    module = large_module(50)
    go, ran = threading.Event(), []
    thread = threading.Thread(target=lambda: ran.append(go.wait()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread.start()
        go.set()
        for _ in range(100_000):
            if not ran:
                call(module)
        assert ran
    finally:
        sys.setswitchinterval(interval)
        thread.join()


@pytest.mark.skipif(not Path("/proc/self/statm").exists(), reason="needs Linux")
@pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="AddressSanitizer holds memory back")
def test_a_thousand_loads_leave_memory_flat(fatbin):
    def use():
        module = ptxfe.load(KERNELS)
        for kernel in module.kernels:
            flow = kernel.flow()
            _ = kernel.parameters, kernel.call_sites(), [each.uses for each in flow.values]
            for load in kernel.instructions("ld", space="global"):
                _ = load.modifiers, load.accesses, load.form, repr(load)
                load.insert_before("add.s32 a, b, c;")
        try:
            module.check()
        except ptxfe.Error:
            pickle.loads(pickle.dumps(module)).link(ptxfe.parse(HEADER))
        return module.summary(), module.call_graph(), ptxfe.diff(module, ptxfe.modules(fatbin))

    def usage(loads):
        for _ in range(loads):
            use()
        gc.collect()
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE"), sys.getallocatedblocks()

    before, after = usage(100), usage(1000)
    print(f"after 1,000 loads: {after[0] - before[0]} bytes, {after[1] - before[1]} objects")
    assert after[0] - before[0] < 300_000 and after[1] - before[1] < 500
