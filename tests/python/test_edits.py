"""Edits, copies and transforms."""

import pytest
from conftest import KERNELS, words

import ptxfe


def test_only_the_added_lines_change(module, load):
    (fence,) = load.insert_before("fence.acq_rel.gpu;")
    assert isinstance(fence, ptxfe.Instruction) and fence.next == load
    assert (fence.line, fence.span) == (0, None)
    expected = KERNELS.read_text().replace("again:\n", "again:\n\tfence.acq_rel.gpu;\n")
    assert str(module) == expected


def test_placing(kernel, load):
    first, second = load.insert_after("membar.gl; membar.cta;")
    second.move_before(first)
    load.move_after(first)
    (third,) = first.replace(b"membar.sys;")
    assert [words(each) for each in (second, second.next)] == ["membar.cta;", "membar.sys;"]
    assert third.next == load and not first.is_attached
    assert kernel.append(first) == [first] and kernel.statements[-1] == first
    second.move_to_end(kernel)
    first.remove()
    assert kernel.statements[-1] == second
    assert kernel.prepend("trap;") == kernel.statements[:1]


def test_changing_an_instruction(module, kernel, load):
    load.set_modifiers(sem="relaxed", scope="gpu")
    load.guard = "!%p1"
    load.set_operand("d", kernel.lookup("%r4"))
    load.set_operand(-1, module.new_address("%rd1", 16))
    assert words(load) == "@!%p1 ld.relaxed.gpu.global.u32 %r4, [%rd1+16];"
    assert load.modifiers["scope"] == "gpu"
    load.guard = None
    load.mnemonic = "ldu.global.u32"
    load.operands[1].child("base").replace_operand("%rd2")
    assert words(load) == "ldu.global.u32 %r4, [%rd2+16];"
    assert module.check() == []


@pytest.mark.parametrize(
    ("value", "text"),
    [(-4, "-4"), (2**64 - 1, "0xFFFFFFFFFFFFFFFF"), (1.5, "0d3FF8000000000000"), ("a.x", "a.x")],
)
def test_operands_from_values(module, value, text):
    assert words(module.new_instruction("mov.b64", "d", value)) == f"mov.b64 d, {text};"


@pytest.mark.parametrize(
    ("edit", "kind", "message"),
    [
        (lambda load: load.insert_before("frob;"), ptxfe.Error, "unknown instruction"),
        (lambda load: load.insert_before("ret;\0ret;"), ValueError, "null"),
        (lambda load: load.insert_before(3), TypeError, "str or bytes"),
        (lambda load: load.insert_before(load), ValueError, "new or a removed"),
        (lambda load: load.set_modifiers(space="globl"), ptxfe.Error, "'.global'"),
        (lambda load: load.set_operand(0, 1), ptxfe.Error, "."),
        (lambda load: load.set_operand(2, "a"), IndexError, "2 operands"),
        (lambda load: load.set_operand(0, 2**64), OverflowError, "64 bits"),
        (lambda load: load.operands[0].remove(), ValueError, "not a statement"),
        (lambda load: load.operands[0].symbol.rename("unused"), ptxfe.Error, "unused"),
        (lambda load: load.module.inline("none"), ptxfe.Error, "no function 'none'"),
    ],
)
def test_a_refused_edit_says_why_and_changes_nothing(module, load, edit, kind, message):
    with pytest.raises(kind, match=message):
        edit(load)
    assert str(module) == KERNELS.read_text()


def test_headers_and_declarations(module, kernel):
    kernel.add_parameter(".param .u64 log")
    kernel.insert_parameter(0, ".param .u8 flag")
    kernel.parameters[1].declaration.type = "s32"
    kernel.parameters[2].declaration.set_align(16)
    kernel.set_directive("maxntid", "256, 1, 1")
    kernel.linkage = "weak"
    assert [(each.type, each.offset) for each in kernel.parameters] == [
        ("u8", 0),
        ("s32", 4),
        ("u64", 16),
        ("u64", 24),
    ]
    kernel.parameters[0].declaration.remove()
    assert words(kernel).startswith(".weak .entry sum( .param .s32 n, .param .align 16 .u64 data,")
    assert ".maxntid 256, 1, 1" in words(kernel) and module.check() == []


def test_names(module, kernel, load):
    register = kernel.fresh_register("u32")
    load.operands[0].symbol.replace_uses(register)
    kernel.lookup(register).rename("loaded")
    module.add_global(f".global .u32 {module.fresh_name('count')};")
    assert words(load) == "ld.global.u32 loaded, [%rd2+8];" and module.check() == []


def test_a_module_from_nothing():
    module = ptxfe.Module()
    module.append(".version 8.0 .target sm_80 .address_size 64")
    (kernel,) = module.append(".entry k() { }")
    register = kernel.fresh_register("f32")
    kernel.append(module.new_instruction("mov.f32", register, module.new_f32(1.5)))
    assert module.check() == [] and "0f3FC00000" in str(module)


def test_copies(module, kernel, load):
    symbols = ptxfe.SymbolMap()
    symbols[kernel.lookup("%r3")] = kernel.lookup("%r4")
    (copy,) = load.insert_before(module.copy(load, symbols=symbols))
    assert words(copy) == "ld.global.u32 %r4, [%rd2+8];"
    unused = kernel.lookup("unused")
    (declaration,) = load.insert_before(module.copy(unused.declaration, symbols=symbols))
    assert symbols[unused].declaration == declaration
    with pytest.raises(KeyError):
        symbols[kernel.lookup("n")]

    other = ptxfe.parse(".version 8.0 .target sm_80 .address_size 64")
    other.append(other.copy_function(kernel, "total"))
    other.kernels[0].prepend(other.clone(kernel.statements[-1]))
    assert other.check() == [] and other.kernels[0].name == "total"
    assert other.kernels[0].statements[0].file == str(KERNELS)


def test_transforms(module):
    caller = ptxfe.parse(
        ".version 8.0 .target sm_80 .address_size 64 .extern .func f(); .entry k() { call f; }"
    )
    callee = ptxfe.parse(".version 8.0 .target sm_80 .address_size 64 .visible .func f() { trap; }")
    module.link(caller, callee)
    next(module.function("k").instructions("call")).inline()
    assert [each.opcode for each in module.function("k").instructions()] == ["trap"]
    module.inline(keep=["twice"])
    assert not list(module.instructions("call")) and module.function("twice")
    with pytest.raises(ptxfe.Error) as caught:
        module.link(callee)
    assert "'f'" in caught.value.diagnostics[0].message
    module.keep_functions("sum")
    module.strip_debug()
    assert [each.name for each in module.functions] == ["sum"] and not list(module.walk("loc"))
    assert module.check() == []


def test_source_comments(module, tmp_path):
    (tmp_path / "sum.cu").write_text("\n" * 6 + "total += data[2];\n")
    module.add_source_comments(tmp_path)
    assert "total += data[2];" in str(module)


def test_blocks_and_edges_take_code_after_other_edits(module, kernel, load):
    blocks = kernel.flow().blocks
    for block in blocks[:-1]:
        block.insert_at_start(f"pmevent {block.index};")
        block.insert_at_end(f"pmevent {block.index + 4};")
    blocks[1].out_edges[0].split().insert_after("pmevent 9;")
    assert load.split_block().kind == "label"
    register = load.operands[1].address_to_register("global")
    assert kernel.lookup(register).size == 8 and module.check() == []
    events = [each.operands[0].value for each in kernel.instructions("pmevent")]
    assert [each for each in events if each != 9] == [0, 4, 1, 5, 2, 6] and 9 in events
    with pytest.raises(ptxfe.Error, match="no code"):
        blocks[-1].insert_at_start("trap;")
