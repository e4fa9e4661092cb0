"""Reading the tree, its symbols and the instruction set."""

import pytest
from conftest import KERNELS, words

import ptxfe


def test_functions_and_parameters(module, kernel):
    assert [each.name for each in module.kernels] == ["sum", "_Z5scalePd"]
    assert [each.is_kernel for each in module.functions] == [False, True, True]
    assert [each[:5] for each in kernel.parameters] == [
        ("n", "u32", 4, 4, 0),
        ("data", "u64", 8, 8, 8),
    ]
    assert module.match_functions("scale", "tw*") in (
        ["_Z5scalePd", "twice"],
        ["twice", "_Z5scalePd"],
    )
    with pytest.raises(KeyError):
        module.function("none")
    declared = ptxfe.parse(".extern .func f();")
    assert declared.functions == [] and not declared.function("f").has_body


def test_instructions_are_filtered(module, kernel):
    def lines(found):
        return [each.line for each in found]

    assert lines(kernel.instructions("ld")) == [29, 30, 35]
    assert lines(module.instructions("ld", "st", space="global", type="f64")) == [50, 58]
    assert lines(kernel.instructions("bra", "ret", uni=None)) == [38, 41]
    assert len(list(module.instructions())) == 23
    with pytest.raises(ValueError, match="did you mean 'ld'"):
        kernel.instructions("lod")
    with pytest.raises(ValueError, match="slot 'spce'"):
        kernel.instructions("ld", spce="global")


def test_an_instruction(load):
    assert (load.opcode, load.mnemonic, load.guard) == ("ld", "ld.global.u32", None)
    assert load.modifiers == {"space": "global", "type": "u32"}
    with pytest.raises(TypeError):
        load.modifiers["space"] = "shared"
    result, address = load.operands
    assert load.operand("a") == address and load.form in ptxfe.forms("ld")
    assert load.operand_info(result) == ("d", False, True, "u32", 1)
    (access,) = load.accesses
    assert (access.space, access.bytes, access.base.name, access.offset) == ("global", 4, "%rd2", 8)
    assert load.effects == {"reads_memory"} and load.is_removable
    assert repr(load) == "<instruction 'ld.global.u32 %r3, [%rd2+8];' at line 35>"


def test_constants(kernel):
    (product,) = kernel.instructions("mul")
    assert product.operands[2].value == -3
    assert product.immediate(product.operands[2]) == 0xFFFFFFFD
    assert product.operands[1].value is None
    values = [kernel.module.new_operand(text).value for text in ("0f3FC00000", "-1U", "1<<4")]
    assert values == [1.5, 2**64 - 1, 16]


def test_the_ways_around(module, kernel, load):
    base = load.operands[1].child("base")
    assert (base.kind, base.field, base.text) == ("name", "base", "%rd2")
    assert (base.statement, base.function, base.module) == (load, kernel, module)
    assert load.parent == kernel.child("body") and kernel.parent == module.root
    assert load.previous.name == "again" and load.next.kind == "comment"
    assert (base.file, base.line, base.column) == (str(KERNELS), 35, 23)
    assert module.source[slice(*base.span)] == b"%rd2" and module.node_at(base.span[0]) == base
    assert load.children_in("operands") == list(load.operands) == load.children[1:]
    assert [each[:3] for each in load.source_lines] == [("sum.cu", 7, 3)]
    assert [
        each.kind for each in load.walk()
    ] == "instruction mnemonic name address name integer".split()
    assert [words(each) for each in module.walk("label", "loc")] == [".loc 1 7 3", "again:"]
    assert len({load, *kernel.instructions("ld")}) == 3
    twin = ptxfe.parse("ld.global.u32 %r3,[%rd2 + 8];").statements[0]
    assert twin != load and twin.equals(load)


def test_symbols(module, kernel, load):
    register = load.operands[0].symbol
    assert (str(register), register.kind, register.type) == ("%r3", "register", "b32")
    assert register == kernel.lookup("%r3") and register in kernel.symbols
    assert (register.function, register.range.name) == (kernel, "%r")
    assert [(use.statement.line, use.is_written) for use in register.uses] == [
        (35, True),
        (36, False),
    ]
    assert module.lookup("%r3") is None and kernel.lookup("n").is_parameter
    table = module.lookup("table")
    assert (table.space, table.size, table.align, table.declaration.line) == ("global", 12, 4, 6)
    assert table.initial_bytes() == bytes([1, 0, 0, 0, 2, 0, 0, 0, 4, 3, 0, 0])
    assert module.lookup("pointer").relocations() == [(0, 8, 0, table, 4, True)]


def test_the_instruction_set():
    assert ptxfe.opcodes()["ld"] == "Load from memory"
    assert "global" in ptxfe.forms("ld")[0].slots["space"]
    assert "sm_90a" in ptxfe.targets() and "%tid" in ptxfe.special_registers()
    assert ptxfe.type_info("bf16x2") == ("bf16x2", "float", "bf16", 16, 2)
    assert ptxfe.tokens("\n 0x1;")[0] == ("hexadecimal", "0x1", 2, 2, (2, 5))
    with pytest.raises(ValueError):
        ptxfe.explain("frob")
