from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any, ClassVar, Final, Literal, TypeAlias, final

from _typeshed import structseq

__version__: str

_Path: TypeAlias = str | PathLike[str] | PathLike[bytes]
_Content: TypeAlias = bytes | bytearray | memoryview
_Text: TypeAlias = str | _Content
_Code: TypeAlias = _Text | Node
_Operand: TypeAlias = str | int | float | Node | Symbol
_Span: TypeAlias = tuple[int, int]
_Uniformity: TypeAlias = Literal["varying", "warp", "block"]

class _Record(structseq[Any], tuple[Any, ...]):
    __match_args__: ClassVar[tuple[str, ...]]

# ---- Errors ----

class Error(Exception):
    diagnostics: Sequence[Diagnostic]

class StaleError(Error): ...
class TooLargeError(Error): ...

@final
class Diagnostic(_Record):
    severity: Final[Literal["error", "warning", "note"]]
    code: Final[str | None]
    message: Final[str]
    file: Final[str]
    line: Final[int]
    column: Final[int]
    span: Final[_Span | None]
    fixes: Final[list[Fix]]
    node: Final[Node | None]

@final
class Fix(_Record):
    span: Final[_Span]
    text: Final[str]

# ---- Modules ----

def load(path: _Path | bytes, *, allow_unknown: bool = False, recover: bool = False) -> Module: ...
def parse(
    text: _Text, *, name: _Path = "<input>", allow_unknown: bool = False, recover: bool = False
) -> Module: ...
def from_json(text: _Text, *, name: _Path = "<input>", allow_unknown: bool = False) -> Module: ...
def diff(
    old: Module | Iterable[Module], new: Module | Iterable[Module], *, color: bool = False
) -> str: ...

@final
class _Input:
    def __new__(cls, file: str, content: _Content | None, /) -> _Input: ...
    def entries(self) -> list[tuple[str | None, str | None, str | None]]: ...
    def parse(self, index: int, file: str, allow_unknown: bool, recover: bool, /) -> Module: ...
    def extract(self, index: int, file: str, /) -> tuple[bytes, str]: ...

@final
class Module:
    name: Final[str]
    source: Final[bytes]
    root: Final[Node]
    target: Final[str | None]
    ptx_version: Final[str | None]
    address_size: Final[int]
    kernels: Final[list[Function]]
    functions: Final[list[Function]]
    statements: Final[list[Node]]
    symbols: Final[list[Symbol]]
    diagnostics: Final[list[Diagnostic]]
    def __new__(cls) -> Module: ...
    def __bytes__(self) -> bytes: ...
    def function(self, name: str, /) -> Function: ...
    def node_at(self, offset: int, /) -> Node | None: ...
    def instructions(self, /, *opcodes: str, **modifiers: str | None) -> Iterator[Instruction]: ...
    def walk(self, /, *kinds: str) -> Iterator[Node]: ...
    def lookup(self, name: str, /) -> Symbol | None: ...
    def match_functions(self, /, *patterns: str) -> list[str]: ...
    def call_graph(self) -> dict[Function, Calls]: ...
    def format(self, *, keep_layout: bool = False, comments: bool = True) -> str: ...
    def dump(self, *, compact: bool = False, comments: bool = True) -> str: ...
    def to_json(self, *, comments: bool = True) -> str: ...
    def to_dot(self) -> str: ...
    def summary(self) -> dict[str, Any]: ...
    def summary_text(self) -> str: ...
    def check(
        self, *, target: str | None = None, ptx_version: str | None = None
    ) -> list[Diagnostic]: ...
    def lint(
        self, *, target: str | None = None, ptx_version: str | None = None
    ) -> list[Diagnostic]: ...
    def requirements(self) -> Requirements: ...
    def set_architectures(self, /, *names: str) -> None: ...
    def choose_warnings(self, /, *choices: str) -> None: ...
    def report(
        self, format: Literal["text", "json", "sarif", "github"] = "text", *, color: bool = False
    ) -> str: ...
    def fragment(self, text: _Text, /) -> Node: ...
    def new_instruction(self, mnemonic: str, /, *operands: _Operand) -> Instruction: ...
    def new_operand(self, value: _Operand, /) -> Node: ...
    def new_f32(self, value: float, /) -> Node: ...
    def new_address(self, base: str, offset: int = 0) -> Node: ...
    def fresh_name(self, stem: str | None = None) -> str: ...
    def clone(self, statement: Node, /) -> Node: ...
    def copy(
        self, first: Node, last: Node | None = None, *, symbols: SymbolMap | None = None
    ) -> Node: ...
    def copy_function(
        self, function: Function, name: str | None = None, *, symbols: SymbolMap | None = None
    ) -> Function: ...
    def prepend(self, code: _Code, /) -> list[Node]: ...
    def append(self, code: _Code, /) -> list[Node]: ...
    def add_global(self, code: _Code, /) -> list[Node]: ...
    def link(self, /, *others: Module) -> None: ...
    def inline(self, /, *names: str, keep: Iterable[str] = ()) -> None: ...
    def renumber(self) -> None: ...
    def keep_functions(self, /, *names: str) -> None: ...
    def strip_debug(self) -> None: ...
    def add_source_comments(self, directory: _Path | None = None) -> None: ...

@final
class Requirements(_Record):
    target: Final[str | None]
    ptx_version: Final[str]

# ---- The tree ----

class Node:
    kind: Final[str]
    field: Final[str | None]
    text: Final[str | None]
    word: Final[str | None]
    value: Final[int | float | None]
    symbol: Final[Symbol | None]
    module: Final[Module]
    parent: Final[Node | None]
    next: Final[Node | None]
    previous: Final[Node | None]
    statement: Final[Node | None]
    function: Final[Function | None]
    is_attached: Final[bool]
    children: Final[list[Node]]
    statements: Final[list[Node]]
    file: Final[str | None]
    line: Final[int]
    column: Final[int]
    span: Final[_Span | None]
    source_lines: Final[list[SourceLine]]
    @property
    def name(self) -> str | None: ...
    def child(self, field: str, /) -> Node | None: ...
    def children_in(self, field: str, /) -> list[Node]: ...
    def equals(self, other: Node, /) -> bool: ...
    def instructions(self, /, *opcodes: str, **modifiers: str | None) -> Iterator[Instruction]: ...
    def walk(self, /, *kinds: str) -> Iterator[Node]: ...
    def lookup(self, name: str, /) -> Symbol | None: ...
    def format(self, *, keep_layout: bool = False, comments: bool = True) -> str: ...
    def dump(self, *, compact: bool = False, comments: bool = True) -> str: ...
    def to_json(self, *, comments: bool = True) -> str: ...
    def insert_before(self, code: _Code, /) -> list[Node]: ...
    def insert_after(self, code: _Code, /) -> list[Node]: ...
    def replace(self, code: _Code, /) -> list[Node]: ...
    def prepend(self, code: _Code, /) -> list[Node]: ...
    def append(self, code: _Code, /) -> list[Node]: ...
    def remove(self) -> None: ...
    def move_before(self, statement: Node, /) -> None: ...
    def move_after(self, statement: Node, /) -> None: ...
    def move_to_end(self, container: Node, /) -> None: ...
    def replace_operand(self, operand: _Operand, /) -> None: ...
    def set_targets(self, names: str, /) -> None: ...
    def address_to_register(self, space: str | None = None) -> str: ...

@final
class SourceLine(_Record):
    file: Final[str | None]
    line: Final[int]
    column: Final[int]
    inlined_function: Final[str | None]
    loc: Final[Node]

@final
class Instruction(Node):
    opcode: Final[str | None]
    mnemonic: str
    form: Final[Form | None]
    modifiers: Final[Mapping[str, str]]
    guard: Node | None | Any  # any operand may be assigned
    operands: Final[tuple[Node, ...]]
    accesses: Final[list[Access]]
    effects: Final[frozenset[str]]
    is_removable: Final[bool]
    def operand(self, name: str, /) -> Node: ...
    def set_operand(self, key: int | str, operand: _Operand, /) -> None: ...
    def set_modifiers(self, /, **modifiers: str | None) -> None: ...
    def operand_info(self, operand: Node, /) -> OperandInfo | None: ...
    def immediate(self, operand: Node, /) -> int | None: ...
    def inline(self) -> None: ...
    def split_block(self) -> Node: ...

@final
class OperandInfo(_Record):
    name: Final[str]
    is_read: Final[bool]
    is_written: Final[bool]
    type: Final[str | None]
    length: Final[int]

@final
class Access(_Record):
    operand: Final[Node]
    space: Final[str]
    reads: Final[bool]
    writes: Final[bool]
    bytes: Final[int]
    extent: Final[Literal["unknown", "exact", "at_most", "strided"]]
    align: Final[int]
    base: Final[Node | None]
    index_register: Final[Node | None]
    scale: Final[int]
    offset: Final[int]
    addressing: Final[Literal["address", "handle", "tensor_map", "descriptor", "endpoint"]]
    size: Final[Node | None]
    threads: Final[int]
    lanes: Final[int]

@final
class Declaration(Node):
    linkage: str | None
    space: str | None
    vector: str | None
    type: str | None
    def set_align(self, bytes: int | None, /) -> None: ...
    def set_qualifiers(self, text: str, /) -> None: ...

class Signature(Node):
    def set_directive(self, name: str, values: str | None = "") -> None: ...
    def add_parameter(self, declaration: str, /) -> None: ...
    def insert_parameter(self, index: int, declaration: str, /) -> None: ...
    def add_result(self, declaration: str, /) -> None: ...

@final
class Function(Signature):
    is_kernel: Final[bool]
    has_body: Final[bool]
    linkage: str | None
    parameters: Final[list[Parameter]]
    symbols: Final[list[Symbol]]
    @property
    def name(self) -> str: ...
    def fresh_register(self, type: str, /) -> str: ...
    def flow(self) -> Flow: ...
    def call_sites(self) -> list[CallSite]: ...

@final
class Parameter(_Record):
    name: Final[str]
    type: Final[str | None]
    size: Final[int]
    align: Final[int]
    offset: Final[int]
    declaration: Final[Declaration | None]

# ---- Symbols ----

@final
class Symbol:
    name: Final[str]
    kind: Final[str]
    is_alive: Final[bool]
    declaration: Final[Node | None]
    space: Final[str | None]
    type: Final[str | None]
    vector: Final[int]
    size: Final[int]
    align: Final[int]
    is_parameter: Final[bool]
    range: Final[Symbol | None]
    function: Final[Function | None]
    module: Final[Module]
    uses: Final[list[Use]]
    def rename(self, name: str, /) -> None: ...
    def replace_uses(self, operand: _Operand, /) -> None: ...
    def initial_bytes(self) -> bytes: ...
    def relocations(self) -> list[Relocation]: ...

@final
class Use(_Record):
    name: Final[Node]
    statement: Final[Node]
    is_read: Final[bool]
    is_written: Final[bool]

@final
class Relocation(_Record):
    offset: Final[int]
    size: Final[int]
    first_byte: Final[int]
    symbol: Final[Symbol]
    addend: Final[int]
    is_generic: Final[bool]

@final
class SymbolMap:
    def __new__(cls) -> SymbolMap: ...
    def __getitem__(self, key: Symbol, /) -> Symbol: ...
    def __setitem__(self, key: Symbol, value: Symbol, /) -> None: ...

# ---- Analyses ----

@final
class Flow:
    function: Final[Function]
    is_stale: Final[bool]
    blocks: Final[list[BasicBlock]]
    reverse_postorder: Final[list[BasicBlock]]
    loops: Final[list[Loop]]
    values: Final[list[Value]]
    dead_instructions: Final[list[Instruction]]
    def register_uses(self, instruction: Instruction, /) -> list[RegisterUse]: ...
    def value_of(self, operand: Node, /) -> Value | None: ...
    def values_written(self, instruction: Instruction, /) -> list[Value]: ...
    def values_used(self, instruction: Instruction, /) -> list[ValueUse]: ...
    def origin_of(self, operand: Node, /) -> Origin: ...
    def uniformity_of(self, operand: Node, /) -> _Uniformity: ...

@final
class BasicBlock:
    index: Final[int]
    label: Final[Node | None]
    instructions: Final[list[Instruction]]
    successors: Final[list[BasicBlock]]
    predecessors: Final[list[BasicBlock]]
    out_edges: Final[list[Edge]]
    in_edges: Final[list[Edge]]
    dominator: Final[BasicBlock | None]
    post_dominator: Final[BasicBlock | None]
    frontier: Final[list[BasicBlock]]
    post_frontier: Final[list[BasicBlock]]
    control_dependences: Final[list[Edge]]
    loop: Final[Loop | None]
    live_in: Final[list[Symbol | None]]
    live_out: Final[list[Symbol | None]]
    phis: Final[list[Value]]
    uniformity: Final[_Uniformity]
    branch_uniformity: Final[_Uniformity]
    def dominates(self, other: BasicBlock, /) -> bool: ...
    def post_dominates(self, other: BasicBlock, /) -> bool: ...
    def is_live_in(self, register: Symbol | None, /) -> bool: ...
    def is_live_out(self, register: Symbol | None, /) -> bool: ...
    def insert_at_start(self, code: _Code, /) -> list[Node]: ...
    def insert_at_end(self, code: _Code, /) -> list[Node]: ...

@final
class Edge:
    source: Final[BasicBlock]
    target: Final[BasicBlock]
    kind: Final[Literal["next", "branch", "indexed", "return", "exit", "trap"]]
    index: Final[int | None]
    def split(self) -> Node: ...

@final
class Loop:
    index: Final[int]
    header: Final[BasicBlock]
    parent: Final[Loop | None]
    depth: Final[int]
    is_irreducible: Final[bool]
    blocks: Final[list[BasicBlock]]
    back_edges: Final[list[Edge]]
    exits: Final[list[Edge]]
    def __contains__(self, block: BasicBlock, /) -> bool: ...

@final
class Value:
    index: Final[int]
    kind: Final[Literal["write", "phi", "parameter", "unwritten"]]
    symbol: Final[Symbol | None]
    block: Final[BasicBlock]
    instruction: Final[Instruction | None]
    name: Final[Node | None]
    inputs: Final[list[ValueUse]]
    uses: Final[list[ValueUse]]
    origin: Final[Origin]
    uniformity: Final[_Uniformity]

@final
class RegisterUse(_Record):
    symbol: Final[Symbol | None]
    is_read: Final[bool]
    is_written: Final[bool]
    is_killed: Final[bool]

@final
class ValueUse(_Record):
    kind: Final[Literal["read", "kept", "phi"]]
    value: Final[Value]
    into: Final[Value | None]
    block: Final[BasicBlock | None]
    instruction: Final[Instruction | None]
    name: Final[Node | None]

@final
class Origin(_Record):
    base: Final[Literal["address", "parameter"] | None]
    symbol: Final[Symbol | None]
    field: Final[int]
    offset: Final[int | None]
    space: Final[str | None]
    is_generic: Final[bool]
    source: Final[Instruction | None]
    known_bits: Final[int]
    bits: Final[int]
    is_constant: Final[bool]

@final
class Calls(_Record):
    callees: Final[list[Function]]
    callers: Final[list[Function]]
    is_alias: Final[bool]
    calls_unknown: Final[bool]
    is_address_taken: Final[bool]

@final
class CallSite(_Record):
    call: Final[Instruction]
    callee: Final[Symbol | None]
    signature: Final[Signature | None]
    arguments: Final[list[CallValue]]
    results: Final[list[CallValue]]

@final
class CallValue(_Record):
    operand: Final[Node]
    formal: Final[Declaration | None]
    size: Final[int]
    align: Final[int]
    pieces: Final[list[CallPiece]]

@final
class CallPiece(_Record):
    instruction: Final[Instruction]
    value: Final[Node]
    offset: Final[int | None]
    size: Final[int]

# ---- The instruction set, and tokens ----

def opcodes() -> dict[str, str]: ...
def forms(opcode: str, /) -> list[Form]: ...
def targets() -> list[str]: ...
def special_registers() -> list[str]: ...
def explain(name: str, *, target: str | None = None, ptx_version: str | None = None) -> str: ...
def type_info(name: str, /) -> TypeInfo: ...
def tokens(text: _Text, /) -> list[Token]: ...

@final
class Form(_Record):
    name: Final[str]
    modifier_syntax: Final[str]
    operand_syntax: Final[str]
    slots: Final[dict[str, list[str]]]
    operands: Final[list[str]]

@final
class TypeInfo(_Record):
    name: Final[str]
    kind: Final[str]
    format: Final[str | None]
    bits: Final[int]
    lanes: Final[int]

@final
class Token(_Record):
    kind: Final[str]
    text: Final[str]
    line: Final[int]
    column: Final[int]
    span: Final[_Span]
