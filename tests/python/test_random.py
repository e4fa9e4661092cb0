"""Seeded random use of the whole API. PYTHON_SEEDS=N runs more sequences.

Each step takes some object that an earlier one gave, however stale it is by now, and reads or calls
some member of it. Arguments are chosen by the names of the parameters, and are sometimes absurd.
"""

import copy
import inspect
import os
import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from conftest import KERNELS, ROOT

import ptxfe

STEPS = 2500
TEXTS = [
    path.read_text()
    for path in (
        KERNELS,
        KERNELS,
        ROOT / "tests/data/everything.ptx",
        ROOT / "tests/data/scopes.ptx",
    )
] + [
    """.version 8.0 .target sm_80 .address_size 64
    .func g() { ret; }
    .func (.reg .b32 r) h(.reg .b32 a) { .reg .pred p; .reg .b64 f;
        t: .branchtargets x, y; c: .calltargets g; q: .callprototype _ ();
        x: add.cc.u32 a, a, 1; @p brx.idx a, t; y: addc.u32 r, a, a; call f, c; call g;
        ld.global.u32 a, [f+4]; @p bra x; }"""
]
CLASSES = [
    each
    for name, each in vars(ptxfe).items()
    if isinstance(each, type) and not issubclass(each, tuple | Exception) and name[0] != "_"
]
REFUSALS = (ptxfe.Error, ValueError, TypeError, LookupError, OverflowError, OSError)

CODE = [
    *("ret;", "trap; // why", "", "// note", "frob;", "ret; }", "again:", "bra again;", "call g;"),
    *("add.s32 %r1, %r2, 1;", "ld.global.u32 %r3, [table+4]; membar.gl;", "@%p1 bra x;"),
    *(".reg .b32 %r<9>;", ".reg .b32 unused, a;", "{ .reg .b32 %r1; mov.u32 %r1, 0; }"),
    *(".global .u32 table;", ".func g();", ".func twice() { ret; }", ".loc 1 2 3"),
    *('.pragma "used_bytes_mask 0xf";', ".section .debug_x { .b8 1 }", ".target sm_90"),
]
NAMES = "sum twice g h a d b x again table n %r1 %r2 %r %tid ld f32 maxntid fresh 1".split()
MODIFIERS = [{}, {"space": "global"}, {"type": "s32"}, {"sem": "volatile"}, {"space": None}]
ABSURD = [None, -1, 2**70, 0.5, "", "\0", "\udc80", "%s%n", b"\xff", [], object()]
CHOICES = {
    "text": CODE + TEXTS + [ptxfe.parse("ret;").to_json(), ".param .u64", ".reg .b32"],
    "name": NAMES,
    "names": NAMES + ["x, y", "sm_80"],
    "key": [0, 1, -1, 7, "a", "d"],
    "mnemonic": ["mov.u32", "add.s32", "sub.s32", "ld.global.u32", "ret", "frob"],
    "declaration": [".param .u64 log", ".reg .b32 extra", "ret;"],
    "field": ["base", "name", "body", "operands", "elements"],
    "kinds": ["name", "block", "call_prototype", "branch_targets", "declaration", "address"],
    "opcodes": ["ld", "call", "bra", "add"],
    "opcode": ["ld", "mma"],
    "choices": ["all", "f64", "no-misaligned"],
    "patterns": ["*", "scale", "["],
    "format": ["text", "json", "sarif", "github"],
    "target": [None, "sm_50", "sm_90a"],
    "ptx_version": [None, "6.0", "9.0"],
    "space": [None, "global", "shared", "reg"],
    "type": ["u32", "pred", "f64", None],
    "vector": [None, "v2"],
    "linkage": [None, "visible", "extern", "weak"],
    "values": [None, "", "32, 1, 1"],
    "bytes": [None, 8, 3],
    "index": [0, 1, 9],
    "offset": [0, 4, 300, 700, 10**6],
    "base": NAMES,
    "stem": [None, "tmp", "%r"],
    "keep": [(), ["twice"]],
    "directory": [None, ROOT],
    "path": [KERNELS, ROOT / "README.md", ROOT / "none"],
    "source": [KERNELS, KERNELS.read_bytes(), b"\x7fELF"],
}
TAKEN_FROM = {
    "statement": ptxfe.Node,
    "container": ptxfe.Node,
    "first": ptxfe.Node,
    "last": ptxfe.Node,
    "function": ptxfe.Function,
    "instruction": ptxfe.Instruction,
    "register": ptxfe.Symbol,
    "symbols": ptxfe.SymbolMap,
    "others": ptxfe.Module,
    "old": ptxfe.Module,
    "new": ptxfe.Module,
}


@cache
def members_of(owner):
    """Its own, so that those of a subclass come up as often as those of Node."""
    members = vars(owner).items()
    return [name for name, each in members if name[0] != "_" and not isinstance(each, type | bool)]


@cache
def parameters_of(owner, name):
    parameters = inspect.signature(getattr(owner, name)).parameters.values()
    return [each for each in parameters if each.name != "self"]


class User:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.things = defaultdict(list)
        self.succeeded = set()
        self.keep([ptxfe.SymbolMap(), ptxfe.entries(KERNELS)])
        self.start_on(ptxfe.parse(self.random.choice(TEXTS)))

    def start_on(self, module):
        rare = module.walk("call_prototype", "branch_targets", "call_targets", "address")
        self.keep([module, module.functions, module.symbols, module.instructions("call"), rare])

    def keep(self, thing):
        if isinstance(thing, dict):
            thing = list(thing.items())
        if isinstance(thing, list | tuple | Iterator):
            items = list(thing)
            for item in self.random.sample(items, min(len(items), 6)):
                self.keep(item)
        elif type(thing) in CLASSES:
            repr(thing), hash(thing)
            for owner in type(thing).__mro__[:-1]:
                self.things[owner].append(thing)

    def take(self, kind):
        """Most often a recent one."""
        things = self.things[kind] or [None]
        return things[-1 - int(self.random.expovariate(0.08)) % len(things)]

    def operand_near(self, subject):
        if isinstance(subject, ptxfe.Flow):
            subject = self.random.choice([None, *subject.function.instructions()])
        if isinstance(subject, ptxfe.Instruction) and subject.operands:
            return self.random.choice(subject.operands)
        return self.take(ptxfe.Node)

    def argument(self, name, subject):
        choose = self.random.choice
        if self.random.random() < 0.04:
            return choose([choose(ABSURD), self.take(choose(CLASSES))])
        if name == "code":
            return choose([choose(CODE), choose(CODE), self.take(ptxfe.Node)])
        if name in ("operand", "operands", "value", "guard"):
            near = self.operand_near(subject)
            return choose([near, near, self.take(ptxfe.Symbol), choose(NAMES), "[a+4]", 7, 1.5])
        if name == "other":
            return self.take(ptxfe.Node if isinstance(subject, ptxfe.Node) else type(subject))
        if name in TAKEN_FROM:
            return self.take(TAKEN_FROM[name])
        return choose(CHOICES.get(name, [False, True]))

    def call(self, owner, subject, name):
        arguments, keywords = [], {}
        for each in parameters_of(owner, name):
            if each.kind == each.VAR_KEYWORD:
                keywords |= self.random.choice(MODIFIERS)
            elif each.kind == each.VAR_POSITIONAL:
                count = self.random.randrange(4 if each.name == "operands" else 2)
                arguments += [self.argument(each.name, subject) for _ in range(count)]
            elif each.default is each.empty:
                arguments.append(self.argument(each.name, subject))
            elif self.random.random() < 0.5:
                keywords[each.name] = self.argument(each.name, subject)
        return getattr(subject, name)(*arguments, **keywords)

    def use(self, owner, subject, name):
        if callable(getattr(owner, name)):
            return self.call(owner, subject, name)
        if name in ("guard", "mnemonic", "space", "type", "vector", "linkage"):
            if isinstance(subject, ptxfe.Node) and self.random.random() < 0.5:
                setattr(subject, name, self.argument(name, subject))
        return getattr(subject, name)

    def use_operators(self):
        symbols, key = self.take(ptxfe.SymbolMap), self.take(ptxfe.Symbol)
        if self.random.random() < 0.3:
            symbols[key] = self.take(ptxfe.Symbol)
        self.keep(symbols[key])
        str(self.take(ptxfe.Node))
        return self.take(ptxfe.BasicBlock) in self.take(ptxfe.Loop)

    def step(self):
        owners = [ptxfe, *CLASSES]
        (owner,) = self.random.choices(owners, [len(members_of(each)) + 1 for each in owners])
        subject = ptxfe if owner is ptxfe else self.take(owner)
        name = self.random.choice(members_of(owner) or [None])
        try:
            if subject is None or name is None:
                self.use_operators()
                return
            result = self.use(owner, subject, name)
            if owner is not ptxfe or self.random.random() < 0.1:
                self.keep(result)
            self.succeeded.add((owner, name))
        except REFUSALS as refusal:
            self.keep(list(getattr(refusal, "diagnostics", ())))

    def look_afresh(self):
        """Edits soon make every analysis stale, and would in the end leave little code."""
        if self.random.random() < 0.1:
            self.start_on(ptxfe.parse(self.random.choice(TEXTS)))
        for function in self.random.sample(self.things[ptxfe.Function][-4:], 1):
            try:
                flow = function.flow()
                self.keep([flow, flow.blocks, flow.loops, flow.values])
            except REFUSALS:
                pass


def error_codes(module):
    try:
        module.check()
    except ptxfe.Error as error:
        return {each.code for each in error.diagnostics if each.severity == "error"}
    return set()


def assert_is_what_its_text_says(module):
    if list(module.walk("error")) or not list(module.instructions()):
        return
    again = copy.copy(module)
    assert again.root.equals(module.root)
    assert bool(error_codes(again)) == bool(error_codes(module))


def run(seed):
    """Gives the members that it has used with success."""
    print("seed", seed, flush=True)
    user = User(seed)
    for step in range(STEPS):
        if step % 15 == 0:
            user.look_afresh()
        user.step()
    for module in dict.fromkeys(user.things[ptxfe.Module]):
        assert_is_what_its_text_says(module)
    return user.succeeded


def test_random_use():
    """It goes on until every member has been used with success."""
    unused = {(owner, name) for owner in (ptxfe, *CLASSES) for name in members_of(owner)}
    least = int(os.environ.get("PYTHON_SEEDS", 20))
    for seed in range(least + 200):
        if unused or seed < least:
            unused -= run(seed)
    assert unused == set()
