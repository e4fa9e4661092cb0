"""The analyses. In `sum`, block 1 is a loop between blocks 0 and 2, and block 3 is the exit."""

import pytest
from conftest import indexes

import ptxfe


@pytest.fixture
def flow(kernel):
    return kernel.flow()


def test_blocks_and_dominators(flow, load):
    entry, body, after, end = flow.blocks
    assert flow.reverse_postorder == flow.blocks
    assert (body.label.name, body.instructions[0]) == ("again", load)
    assert (indexes(body.successors), indexes(body.predecessors)) == ([1, 2], [0, 1])
    assert [each.kind for each in body.out_edges + end.in_edges] == ["branch", "next", "return"]
    assert (body.dominator, body.post_dominator, entry.dominator) == (entry, after, None)
    assert entry.dominates(after) and not entry.post_dominates(after)
    assert body.frontier == body.post_frontier == [body]
    assert body.control_dependences == body.out_edges[:1] and after.control_dependences == []


def test_loops(flow):
    entry, body, after, _ = flow.blocks
    (loop,) = flow.loops
    assert (loop.header, loop.blocks, loop.depth, loop.parent) == (body, [body], 1, None)
    assert body in loop and entry not in loop and (body.loop, entry.loop) == (loop, None)
    assert [each.target for each in loop.back_edges + loop.exits] == [body, after]
    assert not loop.is_irreducible


def test_liveness(flow, kernel, load):
    after = flow.blocks[2]
    assert {str(each) for each in after.live_in} == {"%r2", "%rd2"} and after.live_out == []
    assert after.is_live_in(kernel.lookup("%r2")) and not after.is_live_out(kernel.lookup("%r2"))
    assert not after.is_live_in(None)
    assert [each.line for each in flow.dead_instructions] == [33, 39]
    uses = [(str(each.symbol), *each[1:]) for each in flow.register_uses(load)]
    assert uses == [("%r3", False, True, True), ("%rd2", True, False, False)]


def test_values(flow, kernel, load):
    (add,) = kernel.instructions("add")
    phi = flow.value_of(add.operands[1])
    assert (phi.kind, phi.symbol.name, phi.block.phis) == ("phi", "%r2", [phi])
    assert [each.value.instruction.line for each in phi.inputs] == [32, 36]
    assert [(each.kind, each.instruction) for each in phi.uses] == [("read", add)]
    (loaded,) = flow.values_written(load)
    assert [each.value for each in flow.values_used(add)] == [phi, loaded]
    assert loaded.name == load.operands[0] and flow.values[loaded.index] == loaded
    assert phi.inputs[0].value.origin.is_constant


def test_origins_and_uniformity(flow, kernel, load):
    origin = flow.origin_of(load.operands[1])
    assert (origin.base, origin.symbol.name, origin.offset) == ("parameter", "data", 8)
    assert (origin.space, origin.source.opcode) == ("global", "cvta")
    assert flow.uniformity_of(load.operands[1]) == flow.blocks[1].branch_uniformity == "block"
    _, thread = kernel.instructions("mov")
    assert flow.values_written(thread)[0].uniformity == "varying"


def test_unknown_paths():
    flow = ptxfe.parse(".entry k() { bra nowhere; }").kernels[0].flow()
    with pytest.raises(ptxfe.Error, match="paths are not known"):
        _ = flow.values


def test_calls(module):
    twice, _, scale = module.functions
    graph = module.call_graph()
    assert graph[scale].callees == [twice] and graph[twice].callers == [scale]
    (site,) = scale.call_sites()
    assert (site.callee, site.signature) == (twice.symbol, twice)
    (argument,) = site.arguments
    assert (argument.formal.name, argument.size) == ("x", 8)
    assert [(each.value.name, each.offset) for each in site.results[0].pieces] == [("%fd2", 0)]
