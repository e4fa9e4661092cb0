#!/usr/bin/env python3
"""Plants one bug at a time in real modules, and counts those that --lint -Wall finds.

Places are chosen from the text alone, never by asking ptxfe. A bug is found if the changed module
gets a warning of the right code that the original does not. Each kind must reach its goal.
"""

import argparse
import json
import random
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

NAME = r"[%$\w]+"
INSTRUCTION = re.compile(rf"\s*(@\s*!?{NAME}\s+)?([a-z][\w.:]*)\s*([^;]*);\s*(//.*)?$")
VARIABLE = re.compile(
    rf"\s*\.(?:shared|local|const|global|param)\s+\.align\s+(\d+)\s+\.b8\s+({NAME})\[(\d+)\]"
)
ADDRESS = re.compile(rf"\[\s*({NAME})\s*(?:\+\s*(-?\d+))?\s*\]")
RESULT = re.compile(rf"\.func\s*\(\s*\.param[^)]*?({NAME})(?:\[\d+\])?\s*\)")


@dataclass
class Instruction:
    line: int  # from 0
    text: str
    is_guarded: bool
    words: list[str]  # of the mnemonic
    operands: list[str]


@dataclass
class Variable:
    align: int
    size: int


@dataclass
class Function:
    header: str
    variables: dict[str, Variable]
    instructions: list[Instruction]
    writers: dict[str, list[Instruction]]

    def only_writer(self, register: str) -> Instruction | None:
        writers = self.writers.get(register, [])
        return writers[0] if len(writers) == 1 and not writers[0].is_guarded else None

    def variable_behind(self, name: str, depth: int = 0) -> tuple[Variable, bool] | None:
        """The variable that an address points into, and whether a register indexes it."""
        if name in self.variables:
            return self.variables[name], False
        writer = self.only_writer(name)
        if not writer or depth > 8 or writer.words[0] not in ("mov", "cvta", "add"):
            return None
        registers = [each for each in writer.operands[1:] if not re.fullmatch(r"-?\d+", each)]
        for register in registers:
            if found := self.variable_behind(register, depth + 1):
                return found[0], found[1] or len(registers) > 1
        return None

    def is_accessed_through(self, register: str, depth: int = 0) -> bool:
        for each in self.instructions:
            addresses = [match[1] for match in ADDRESS.finditer(each.text)]
            if register in addresses and each.words[0] != "prefetch":  # a wrong one does no harm
                return True
            passes_it_on = each.words[0] in ("mov", "add", "cvt") and register in each.operands[1:]
            if passes_it_on and depth < 2 and self.is_accessed_through(each.operands[0], depth + 1):
                return True
        return False


def read_functions(lines: list[str]) -> list[Function]:
    functions = [Function("", {}, [], {})]
    for number, line in enumerate(lines):
        if re.search(r"^[^/]*\.(entry|func)\b", line):
            functions.append(Function(line, dict(functions[-1].variables), [], defaultdict(list)))
        function = functions[-1]
        if match := VARIABLE.match(line):
            function.variables[match[2]] = Variable(int(match[1]), int(match[3]))
        if not (match := INSTRUCTION.match(line)):
            continue
        operands = [each.strip() for each in re.findall(r"(?:\{[^}]*\}|[^,])+", match[3])]
        instruction = Instruction(number, line, bool(match[1]), match[2].split("."), operands)
        function.instructions.append(instruction)
        if (
            operands
            and not operands[0].startswith("[")
            and instruction.words[0] not in ("bra", "bar", "call")
        ):
            for register in re.findall(r"(?<!\w)[%$A-Za-z_][$\w]*", operands[0]):
                function.writers.setdefault(register, []).append(instruction)
    return functions


# ---- The bugs. Each gives the lines that it replaces. ----

Change = dict[int, str]


def accesses(function: Function) -> Iterator[tuple[Instruction, Variable, bool]]:
    for each in function.instructions:
        match = ADDRESS.search(each.text)
        if (
            match
            and each.words[0] in ("ld", "st", "atom", "red")
            and (found := function.variable_behind(match[1]))
        ):
            yield each, *found


def moved(access: Instruction, by: int) -> Change:
    return {
        access.line: ADDRESS.sub(
            lambda match: f"[{match[1]}+{int(match[2] or 0) + by}]", access.text, 1
        )
    }


def offset_past_the_end(function: Function) -> Iterator[Change]:
    return (
        moved(access, variable.size)
        for access, variable, is_indexed in accesses(function)
        if not is_indexed
    )


def indexed_offset_past_the_end(function: Function) -> Iterator[Change]:
    return (
        moved(access, variable.size)
        for access, variable, is_indexed in accesses(function)
        if is_indexed
    )


def odd_offset(function: Function) -> Iterator[Change]:
    for access, variable, _ in accesses(function):
        if variable.align > 1 and not access.words[-1].endswith("8"):
            yield moved(access, 1)


def definition_removed(function: Function) -> Iterator[Change]:
    read = {
        name
        for each in function.instructions
        for name in re.findall(NAME, " ".join(each.operands[1:]))
    }
    for register in function.writers:
        writer = function.only_writer(register)
        if writer and writer.operands[0] == register and register in read:
            yield {writer.line: ""}


def cvta_removed(function: Function) -> Iterator[Change]:
    """A global address is its own generic one, so that conversion is never needed."""
    for each in function.instructions:
        if (
            each.words[0] == "cvta"
            and "global" not in each.words
            and function.is_accessed_through(each.operands[0])
        ):
            yield {each.line: re.sub(r"cvta[\w.:]*\.(u32|u64)", r"mov.\1", each.text)}


def result_removed(function: Function) -> Iterator[Change]:
    if match := RESULT.search(function.header):
        stores = [
            each
            for each in function.instructions
            if each.words[0] == "st" and match[1] in each.operands[0]
        ]
        if stores:
            yield {store.line: "" for store in stores}


def all_removed(opcode: str) -> Callable[[Function], Iterator[Change]]:
    """One alone may be redundant."""

    def plant(function: Function) -> Iterator[Change]:
        if change := {
            each.line: "" for each in function.instructions if each.words[:2] == ["wgmma", opcode]
        }:
            yield change

    return plant


def last_wait_removed(function: Function) -> Iterator[Change]:
    """Of each stretch of waits with no multiplication between them, those that wait for all."""
    change: Change = {}
    for each in function.instructions:
        if each.words[:2] == ["wgmma", "wait_group"] and each.operands == ["0"]:
            change[each.line] = ""
        elif each.words[:2] == ["wgmma", "mma_async"] and change:
            yield change
            change = {}
    if change:
        yield change


def mask_emptied(function: Function) -> Iterator[Change]:
    for each in function.instructions:
        if each.words[0] in ("shfl", "vote", "match", "redux", "elect") and "sync" in each.words:
            yield {each.line: re.sub(r",[^,;]*;", ", 0;", each.text, count=1)}


def block_barriers(function: Function) -> Iterator[Instruction]:
    return (
        each
        for each in function.instructions
        if each.words in (["bar", "sync"], ["barrier", "sync"])
    )


def count_raised(function: Function) -> Iterator[Change]:
    return ({each.line: f"bar.sync {each.operands[0]}, 1056;"} for each in block_barriers(function))


def barrier_skipped(function: Function) -> Iterator[Change]:
    for each in block_barriers(function):
        if len(each.operands) == 1:
            test = ".reg .b32 t; .reg .pred p; mov.u32 t, %tid.x; setp.eq.u32 p, t, 1;"
            yield {each.line: f"{{ {test} @p bra planted; bar.sync {each.operands[0]}; planted: }}"}


@dataclass
class Kind:
    name: str
    plant: Callable[[Function], Iterator[Change]]
    code: str
    goal: float = 0.9


KINDS = [
    Kind("offset past the end", offset_past_the_end, "out-of-bounds"),
    # That is only sure if the index cannot be negative.
    Kind(
        "offset past the end, with an index", indexed_offset_past_the_end, "out-of-bounds", goal=0.2
    ),
    Kind("odd offset", odd_offset, "misaligned"),
    Kind("definition removed", definition_removed, "uninitialized"),
    Kind("cvta removed", cvta_removed, "address-space"),
    Kind("result removed", result_removed, "missing-result"),
    Kind("wait removed", last_wait_removed, "async-hazard"),
    Kind("commits removed", all_removed("commit_group"), "async-hazard"),
    Kind("fences removed", all_removed("fence"), "async-hazard"),
    Kind("mask emptied", mask_emptied, "member-mask"),
    Kind("barrier count raised", count_raised, "barrier-count"),
    Kind("barrier skipped by one thread", barrier_skipped, "divergent-barrier"),
]


def warnings_of(ptxfe: str, lines: list[str]) -> set[tuple[int, str]] | None:
    """None if the module has an error."""
    command = [ptxfe, "--lint", "-Wall", "--diagnostics=json", "-"]
    done = subprocess.run(
        command, input="\n".join(lines).encode("latin-1"), capture_output=True, check=False
    )
    if done.returncode not in (0, 1):
        sys.exit(f"{ptxfe} ended with status {done.returncode}")
    reports = map(json.loads, done.stderr.splitlines())
    return (
        None
        if done.returncode
        else {(each["line"], each["code"]) for each in reports if "code" in each}
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ptxfe")
    parser.add_argument("modules", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--each", type=int, default=5, help="the most bugs of one kind in one module"
    )
    parser.add_argument("--missed", action="store_true", help="list the bugs that are not found")
    args = parser.parse_args()

    tallies: dict[str, list[bool]] = defaultdict(list)
    for path in args.modules:
        lines = path.read_text("latin-1").split("\n")
        before = warnings_of(args.ptxfe, lines)
        if before is None:
            continue
        functions = read_functions(lines)
        for kind in KINDS:
            changes = [change for function in functions for change in kind.plant(function)]
            chooser = random.Random(f"{args.seed} {path.name} {kind.name}")
            for change in chooser.sample(changes, min(args.each, len(changes))):
                after = warnings_of(
                    args.ptxfe, [change.get(number, line) for number, line in enumerate(lines)]
                )
                if after is None:
                    continue
                is_found = kind.code in {code for _, code in after - before}
                tallies[kind.name].append(is_found)
                if args.missed and not is_found:
                    statement = " ".join(lines[min(change)].split())
                    print(f"{path}:{min(change) + 1}: missed: {kind.name}: {statement}")

    is_met = True
    for kind in KINDS:
        found, planted = sum(tallies[kind.name]), len(tallies[kind.name])
        is_met &= found >= kind.goal * planted
        print(
            f"{kind.name:36} {found:5} of {planted:5}"
            + (f" {found / planted:7.1%}" if planted else "")
        )
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
