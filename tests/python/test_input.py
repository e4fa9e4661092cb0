"""Reading, writing, errors and pickles."""

import copy
import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest
from conftest import KERNELS, command

import ptxfe


@pytest.mark.parametrize("kind", [str, os.fsencode, lambda path: path])
def test_a_path_of_any_kind_loads(kind):
    module = ptxfe.load(kind(KERNELS))
    assert module.name == str(KERNELS)
    assert (module.ptx_version, module.target, module.address_size) == ("8.0", "sm_80", 64)
    assert bytes(module) == module.source == KERNELS.read_bytes()


@pytest.mark.parametrize("kind", [bytes, bytearray, memoryview, bytes.decode])
def test_text_of_any_kind_parses(kind):
    assert str(ptxfe.parse(kind(KERNELS.read_bytes()))) == KERNELS.read_text()


def test_line_ends_and_stray_bytes_survive():
    data = b"// caf\xe9\r\n.version 8.0\r\n.target sm_80"
    module = ptxfe.parse(data)
    assert bytes(module) == data
    assert bytes(ptxfe.parse(str(module))) == data
    module.append(str(module.statements[0]))
    assert bytes(module).count(b"caf\xe9") == 2


def test_a_missing_file_is_an_os_error(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        ptxfe.load(tmp_path / "none.ptx")
    assert caught.value.filename == tmp_path / "none.ptx"


def test_a_syntax_error_has_its_place_and_its_fix():
    text = "ret;\nld.gloabl.u32 a, [b];"
    with pytest.raises(ptxfe.Error, match=r"k\.ptx:2:3: error: .*'\.global'") as caught:
        ptxfe.parse(text, name="k.ptx")
    (error,) = caught.value.diagnostics
    assert (error.severity, error.file, error.line, error.column) == ("error", "k.ptx", 2, 3)
    assert str(error).startswith("k.ptx:2:3: error: 'ld' has no modifier")
    (start, end), mend = error.fixes[0]
    assert text[:start] + mend + text[end:] == "ret;\nld.global.u32 a, [b];"


def test_recovery_and_unknown_instructions():
    module = ptxfe.parse("ret; frob a; ret;", recover=True)
    assert [each.kind for each in module.statements] == ["instruction", "error", "instruction"]
    assert [each.severity for each in module.diagnostics] == ["error"]
    (unknown,) = ptxfe.parse("frob a;", allow_unknown=True).instructions()
    assert (unknown.opcode, unknown.form, unknown.mnemonic) == (None, None, "frob")


def test_the_check_finds_the_node_of_new_code(module, load):
    assert module.check() == []
    (added,) = load.insert_before("add.s32 %r1, %r1, nowhere;")
    with pytest.raises(ptxfe.Error) as caught:
        module.check()
    error = caught.value.diagnostics[0]
    assert error.code == "undeclared" and error.node.statement == added
    assert json.loads(module.report("json").splitlines()[0])["code"] == "undeclared"
    assert json.loads(module.report("sarif"))["runs"][0]["results"][0]["ruleId"] == "undeclared"
    assert module.report("github").startswith("::error ")

    again = pickle.loads(pickle.dumps(caught.value))
    assert str(again) == str(caught.value)
    assert again.diagnostics[0][:-1] == error[:-1] and again.diagnostics[0].node is None


def test_targets(module, load):
    load.insert_before("redux.sync.add.s32 %r1, %r1, -1;")
    assert module.requirements() == ("sm_80", "7.0")
    with pytest.raises(ptxfe.Error, match="sm_80"):
        module.check(target="sm_75")
    with pytest.raises(ValueError):
        module.check(target="sm_1")
    module.set_architectures("sm_75")
    with pytest.raises(ptxfe.Error):
        module.check()


def test_lint(module, load):
    assert module.lint() == []
    load.insert_before("ld.global.u32 %r4, [table+12]; st.global.u32 [%rd2], %r4;")
    module.choose_warnings("f64")
    codes = {each.code for each in module.lint() if each.severity == "warning"}
    assert codes == {"out-of-bounds", "f64"}
    assert module.check() == []
    with pytest.raises(ValueError, match="no warning 'f65'"):
        module.choose_warnings("f65")


def test_views_say_what_the_command_says(module):
    path = str(KERNELS)
    assert module.format() == command("--print", path)
    assert module.dump(compact=True) == command("--dump-ast=compact", path)
    assert module.to_json() == command("--json", path)
    assert module.to_dot() == command("--dump-cfg", path)
    assert module.summary_text() == command("--summary", path)
    assert module.summary() == json.loads(command("--summary=json", path))
    assert ptxfe.explain("ld", target="sm_80") == command("--explain=ld", "--target=sm_80")
    assert "//" not in module.format(comments=False)


def test_json_comes_back(module):
    assert ptxfe.from_json(module.to_json()).root.equals(module.root)
    with pytest.raises(ptxfe.Error):
        ptxfe.from_json('{"format": 3}')
    with pytest.raises(ValueError, match="from_json"):
        ptxfe.parse(module.to_json())


def test_diff(module, load, fatbin):
    old = ptxfe.load(KERNELS)
    module.renumber()
    assert ptxfe.diff(old, module) == ""
    load.set_modifiers(sem="volatile")
    added = [line for line in ptxfe.diff(old, module).splitlines() if line.startswith("+ ")]
    assert len(added) == 1 and ".volatile" in added[0]
    assert "saxpy" in ptxfe.diff([old], ptxfe.modules(fatbin))


def test_a_binary_has_several_modules(fatbin):
    names = [f"{fatbin}#1@sm_80", f"{fatbin}#2@sm_90a"]
    assert [each.name for each in ptxfe.modules(fatbin)] == names
    assert [len(each.kernels) for each in ptxfe.modules(fatbin.read_bytes())] == [2, 1]
    assert [each.name for each in ptxfe.modules(KERNELS)] == [str(KERNELS)]
    first, second = ptxfe.entries(fatbin)
    assert (second.number, second.target, second.member) == (2, "sm_90a", None)
    assert bytes(first) == KERNELS.read_bytes()
    with pytest.raises(ValueError, match=r"ptxfe\.modules"):
        ptxfe.load(fatbin)
    with pytest.raises(ptxfe.Error) as caught:
        ptxfe.modules(fatbin.read_bytes()[:40])
    assert caught.value.diagnostics[0].code == "not-ptx"


def test_a_pickle_has_the_edits_and_the_settings(module, load):
    load.insert_before("membar.gl;")
    module.choose_warnings("f64")
    for again in (pickle.loads(pickle.dumps(module)), copy.deepcopy(module), copy.copy(module)):
        assert again is not module and (str(again), again.name) == (str(module), module.name)
        assert "f64" in [each.code for each in again.lint()]
    module.set_architectures("sm_75")
    with pytest.raises(ptxfe.Error):
        copy.copy(module).check()
    assert str(copy.copy(ptxfe.Module())) == ""
    assert len(list(copy.copy(ptxfe.parse("frob;", allow_unknown=True)).instructions())) == 1


def parameters_of(source):
    module = source.load() if isinstance(source, ptxfe.Entry) else source
    return module.name, [each.parameters for each in module.kernels]


def test_a_process_pool_takes_entries_and_modules(fatbin):
    entries, modules = ptxfe.entries(fatbin), list(ptxfe.modules(fatbin))
    fatbin.unlink()
    with ProcessPoolExecutor(2) as pool:
        results = list(pool.map(parameters_of, entries))
        assert results == list(pool.map(parameters_of, modules))
        with pytest.raises(ptxfe.Error) as caught:
            pool.submit(ptxfe.parse, "frob;").result()
    assert results[1][0] == f"{fatbin}#2@sm_90a"
    assert [each.offset for each in results[1][1][0]] == [0, 4, 8, 16]
    assert caught.value.diagnostics[0].line == 1


def test_the_import_is_light():
    code = (
        "import os, sys; old = {*sys.modules}; import ptxfe; print(*sorted({*sys.modules} - old))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert loaded.split() == ["ptxfe", "ptxfe._core"]
    assert command("--version").split()[1] == ptxfe.__version__


def test_everything_has_a_docstring():
    public = [getattr(ptxfe, name) for name in dir(ptxfe) if not name.startswith("_")]
    for each in public:
        assert each.__doc__, each
        if isinstance(each, type) and not issubclass(each, tuple):
            for name, member in vars(each).items():
                assert name.startswith("_") or member.__doc__, member
