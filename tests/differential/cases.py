"""Turns the instances that generate.c draws into cases: as they are, or with one thing changed."""

from __future__ import annotations

import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

# Versions are numbers: 8.7 is 87. `ptxas -c` needs 3.1, and the frame sm_20.
LAST_MINOR = {3: 2, 4: 3, 5: 0, 6: 5, 7: 8, 8: 8, 9: 5}
VERSIONS = [10 * major + minor for major, last in LAST_MINOR.items() for minor in range(last + 1)][
    1:
]
OLDEST_TARGET = 20
INDEPENDENT = ", texmode_independent"

# Cases share a run of ptxas only if they share a header, so most use one of these.
USUAL_TARGETS = {"sm_75", "sm_80", "sm_90a", "sm_100a", "sm_103a", "sm_120a"}

BANKS = {
    "pred": "%p", "b8": "%rb", "b16": "%rs", "b32": "%r", "b64": "%rd", "b128": "%q",
    "u8": "%ub", "u16": "%us", "u32": "%u", "u64": "%ud", "s8": "%sb", "s16": "%ss",
    "s32": "%s", "s64": "%sd", "f16": "%h", "f16x2": "%hh", "f32": "%f", "f64": "%fd",
}  # fmt: skip
BANK_TYPES = {prefix: name for name, prefix in BANKS.items()}
LATE_BANKS = {"%q": ".reg .b128 %q<20>;", "%hh": ".reg .f16x2 %hh<160>;"}
REGISTER = re.compile(rf"({'|'.join(BANK_TYPES)})(\d+)\b")
INTEGER = re.compile(r"(?<![\w.%])\d+\b")
LEAF = re.compile(r"[^\s,|{}\[\]()]+(?<!\.unified)(?=$|[,|}\])])")

INTEGERS = ["0", "1", "2", "3", "7", "16", "32", "33", "255", "256", "-1", "0x10000", "4294967296"]
VARIABLES = ["gvar", "gbuf", "cbuf", "sbar", "sbuf", "lbuf", "kpbuf", "tex0", "surf0"]
STAND_INS = {
    "integer constant": INTEGERS,
    "floating constant": ["1.0", "0f3F800000", "0d3FF0000000000000", "-2.5e3"],
    "constant expression": ["1+3", "(2*8)", "1<<2", "~0", "WARP_SZ"],
    "sink": ["_"],
    "special register": ["%tid.x", "%clock", "%laneid", "%clock64", "%tid"],
    "variable": [*VARIABLES, "gbuf+8", "sbuf+16", "garr[1]"],
    "label or function": ["L1", "vcallee", "kern"],
    "vector element": ["%v2r.x", "%v4r.w", "%v2f.y", "%v4rs.z", "%v2rd.x", "%v2fd.y"],
}
VECTOR_REGISTERS = ["%v2rs", "%v4rs", "%v2r", "%v4r", "%v2f", "%v4f", "%v2rd", "%v2fd"]
SELECTORS = ["b0", "b3", "b4", "h0", "h1", "h2", "h10", "h32", "b10", "b3210", "b7654", "b00", "x"]


@dataclass(frozen=True)
class Target:
    name: str
    number: int
    version: int


@dataclass(frozen=True)
class Case:
    opcode: str
    version: int
    target: Target
    text: str
    change: str
    ends_flow: bool = False
    target_option: str = ""

    def target_line(self) -> str:
        return self.target.name + self.target_option

    def dotted_version(self) -> str:
        return f"{self.version // 10}.{self.version % 10}"


class Vocabulary:
    """The first line that generate.c writes."""

    def __init__(self, record: dict[str, Any]) -> None:
        self.all_targets = [Target(**row) for row in record["targets"]]
        self.targets = [t for t in self.all_targets if t.number >= OLDEST_TARGET]
        self.type_bits: dict[str, int] = record["types"]
        self.slots: dict[str, list[list[str]]] = record["slots"]
        self.all_slots = [slot for slots in self.slots.values() for slot in slots]


class Draft:
    """An instance on its way to being a case.

    A method that changes it returns what it did, or None if it cannot apply.
    """

    def __init__(
        self, record: dict[str, Any], words: Vocabulary, newest: int, dice: random.Random
    ) -> None:
        self.words, self.newest, self.dice = words, newest, dice
        self.kind: str = record["kind"]
        self.opcode: str = record["opcode"]
        self.modifiers: list[str] = ["." + word for word in record["modifiers"]]
        self.operands: list[str] = record["operands"]
        self.ends_flow: bool = record["ends_flow"]
        self.lowest_version: int = max(record["lowest_version"], VERSIONS[0])
        self.guard = ""
        self.target_option = INDEPENDENT if record["has_sampler"] else ""
        bits = record["target_bits"]
        allowed = [
            t for i, t in enumerate(words.all_targets) if bits >> i & 1 and t in words.targets
        ]
        self.allowed = self.readable(allowed or words.targets)
        usual = [t for t in self.allowed if t.name in USUAL_TARGETS]
        self.target = dice.choice(usual if usual and dice.random() < 0.8 else self.allowed)
        self.version = max(newest, self.first_version(self.target))

    def readable(self, targets: list[Target]) -> list[Target]:
        """Those that ptxas knows, if there are any."""
        return [t for t in targets if t.version <= self.newest] or targets

    def first_version(self, target: Target) -> int:
        return min(v for v in VERSIONS if v >= max(self.lowest_version, target.version))

    def finish(self, change: str) -> Case:
        text = f"{self.guard}{self.opcode}{''.join(self.modifiers)} {', '.join(self.operands)}"
        text = text.rstrip() + ";"
        late = [line for bank, line in LATE_BANKS.items() if re.search(bank + r"\d", text)]
        if late:
            text = f"{{ {' '.join(late)} {text} }}"
        return Case(
            self.opcode, self.version, self.target, text, change, self.ends_flow, self.target_option
        )

    def unchanged(self) -> str | None:
        return self.kind

    # The header

    def lowest_header(self) -> str | None:
        self.target = self.dice.choice([self.allowed[0], self.dice.choice(self.allowed)])
        self.version = self.first_version(self.target)
        return "lowest version"

    def lower_version(self) -> str | None:
        older = [v for v in VERSIONS if v < self.lowest_version]
        if not older:
            return None
        known = [t for t in self.words.targets if t.version <= older[-1]]
        self.version = older[-1]
        self.target = self.dice.choice([t for t in known if t in self.allowed] or known[-1:])
        return "version a step lower"

    def lower_target(self) -> str | None:
        older = [t for t in self.words.targets if t.number < self.allowed[0].number]
        if not older:
            return None
        self.target = self.readable(older)[-1]
        return "target a step lower"

    def other_suffix(self) -> str | None:
        kin = [t for t in self.words.targets if t.number == self.target.number and t != self.target]
        if not kin:
            return None
        self.target = self.dice.choice(kin)
        self.version = self.dice.choice([self.version, self.first_version(self.target)])
        return "another suffix"

    def any_header(self) -> str | None:
        self.target = self.dice.choice(self.readable(self.words.targets))
        last = max(self.newest, self.target.version)
        self.version = self.dice.choice([v for v in VERSIONS if self.target.version <= v <= last])
        return "any version and target"

    def other_texture_mode(self) -> str | None:
        if not self.opcode.startswith(("tex", "tld4", "txq")):
            return None
        self.target_option = "" if self.target_option else INDEPENDENT
        return "another texture mode"

    # Modifiers

    def pick_modifier(self) -> int:
        return self.dice.randrange(len(self.modifiers))

    def insert_modifier(self, modifier: str) -> None:
        self.modifiers.insert(self.dice.randint(0, len(self.modifiers)), modifier)

    def drop_modifier(self) -> str | None:
        return f"dropped {self.modifiers.pop(self.pick_modifier())}"

    def add_modifier(self) -> str | None:
        own = self.words.slots[self.opcode]
        slot = self.dice.choice(own if own and self.dice.random() < 0.5 else self.words.all_slots)
        modifier = "." + self.dice.choice(slot)
        self.insert_modifier(modifier)
        return f"added {modifier}"

    def change_modifier(self) -> str | None:
        """To a value that shares a slot with it in some instruction."""
        place = self.pick_modifier()
        old = self.modifiers[place][1:]
        slots = [slot for slot in self.words.all_slots if old in slot and len(slot) > 1]
        if not slots:
            return None
        new = self.dice.choice([word for word in self.dice.choice(slots) if word != old])
        self.modifiers[place] = "." + new
        if self.dice.random() < 0.7:
            self.retype_registers(old, new)
        return f".{old} changed to .{new}"

    def retype_registers(self, old: str, new: str) -> None:
        """Lets registers follow a change of type, so that only the modifier can be at fault."""
        bits = self.words.type_bits
        bank = BANKS.get(f"b{bits.get(new)}")

        def retype(register: re.Match[str]) -> str:
            follows = bank and bits[BANK_TYPES[register[1]]] == bits.get(old)
            return f"{bank}{int(register[2]) % 20}" if follows else register[0]

        self.operands = [REGISTER.sub(retype, operand) for operand in self.operands]

    def repeat_modifier(self) -> str | None:
        place = self.pick_modifier()
        self.modifiers.insert(place, self.modifiers[place])
        return f"repeated {self.modifiers[place]}"

    def move_modifier(self) -> str | None:
        before = list(self.modifiers)
        modifier = self.modifiers.pop(self.pick_modifier())
        self.insert_modifier(modifier)
        return f"moved {modifier}" if self.modifiers != before else None

    def space_modifier(self) -> str | None:
        place = self.pick_modifier()
        self.modifiers[place] = " " + self.modifiers[place]
        return f"space before{self.modifiers[place]}"

    def misspell_modifier(self) -> str | None:
        place = self.pick_modifier()
        old = self.modifiers[place]
        self.modifiers[place] = self.dice.choice([old.swapcase(), ". " + old[1:], old + "x"])
        return f"misspelt {old}"

    # Operands

    def pick_operand(self) -> int:
        return self.dice.randrange(len(self.operands))

    def rewrite(
        self, pattern: re.Pattern[str], what: str, replacement: Callable[[str], str]
    ) -> str | None:
        """Replaces one match in one operand."""
        place = self.pick_operand()
        operand = self.operands[place]
        matches = list(pattern.finditer(operand))
        if not matches:
            return None
        match = self.dice.choice(matches)
        self.operands[place] = (
            operand[: match.start()] + replacement(match[0]) + operand[match.end() :]
        )
        return f"operand {place + 1}: {what}"

    def other_register(self) -> str | None:
        name = self.dice.choice(list(BANKS))
        return self.rewrite(LEAF, f".{name} register", lambda _: f"{BANKS[name]}9")

    def other_registers(self) -> str | None:
        name, place = self.dice.choice(list(BANKS)), self.pick_operand()
        self.operands[place], count = REGISTER.subn(
            lambda register: f"{BANKS[name]}{int(register[2]) % 10}", self.operands[place]
        )
        return f"operand {place + 1}: all .{name} registers" if count else None

    def stand_in(self) -> str | None:
        what = self.dice.choice(list(STAND_INS))
        return self.rewrite(LEAF, what, lambda _: self.dice.choice(STAND_INS[what]))

    def decorate_register(self) -> str | None:
        selected = "{}." + self.dice.choice(SELECTORS)
        shape = self.dice.choice(["!{}", "-{}", "{}+4", selected])
        return self.rewrite(REGISTER, shape.format("a"), shape.format)

    def other_selector(self) -> str | None:
        selector = self.dice.choice(["", *("." + name for name in SELECTORS)])
        return self.rewrite(re.compile(r"\.[bh]\d+"), "another selector", lambda _: selector)

    def drop_part(self) -> str | None:
        return self.rewrite(re.compile(r"\|.*|, \{.*\}(?=\])"), "a part left out", lambda _: "")

    def other_constant(self) -> str | None:
        def near(text: str) -> str:
            value = int(text)
            return self.dice.choice(
                [str(value + 1), str(value - 1), str(value * 2), *INTEGERS[-4:]]
            )

        return self.rewrite(INTEGER, "another constant", near)

    def other_address(self) -> str | None:
        inside = self.dice.choice([*VARIABLES, "256", "%rd9+-8", "%rd9-8", "sbuf+8", "%rd9+%rd8"])
        return self.rewrite(re.compile(r"(?<=\[)[^,\]]+"), f"address {inside}", lambda _: inside)

    def other_length(self) -> str | None:
        def reshape(vector: str) -> str:
            elements = vector[1:-1].split(", ")
            shorter, longer = ", ".join(elements[:-1]), ", ".join([*elements, elements[0]])
            whole = self.dice.choice(VECTOR_REGISTERS)
            return self.dice.choice([f"{{{shorter}}}", f"{{{longer}}}", elements[0], whole])

        return self.rewrite(re.compile(r"\{.*\}"), "another vector", reshape)

    def other_shape(self) -> str | None:
        place = self.pick_operand()
        operand = self.operands[place]
        if operand.startswith("["):
            shape = self.dice.choice([operand.strip("[]"), "garr[1]"])
        else:
            shape = self.dice.choice([f"{{{operand}}}", f"[{operand}]", f"{operand}|%p8"])
        self.operands[place] = shape
        return f"operand {place + 1}: another shape"

    def drop_operand(self) -> str | None:
        place = self.pick_operand()
        del self.operands[place]
        return f"operand {place + 1} left out"

    def add_operand(self) -> str | None:
        self.operands.append(self.dice.choice(["%r9", "%rd9", "%p8", "%f9", "0"]))
        return "one more operand"

    def add_guard(self) -> str | None:
        self.guard = self.dice.choice(["@%p9 ", "@%p9 ", "@!%p9 ", "@%r9 "])
        return "guard"


Change = Callable[[Draft], "str | None"]

# How often each change is tried, among those that the instance has the parts for.
ALWAYS: dict[Change, int] = {
    Draft.unchanged: 24,
    Draft.lowest_header: 5,
    Draft.lower_version: 4,
    Draft.lower_target: 3,
    Draft.other_suffix: 2,
    Draft.any_header: 3,
    Draft.other_texture_mode: 5,
    Draft.add_modifier: 6,
    Draft.add_operand: 2,
    Draft.add_guard: 2,
}
WITH_MODIFIERS: dict[Change, int] = {
    Draft.drop_modifier: 5,
    Draft.change_modifier: 9,
    Draft.repeat_modifier: 2,
    Draft.move_modifier: 5,
    Draft.space_modifier: 2,
    Draft.misspell_modifier: 1,
}
WITH_OPERANDS: dict[Change, int] = {
    Draft.other_register: 5,
    Draft.other_registers: 3,
    Draft.stand_in: 8,
    Draft.decorate_register: 3,
    Draft.other_selector: 6,
    Draft.drop_part: 2,
    Draft.other_constant: 6,
    Draft.other_address: 4,
    Draft.other_length: 4,
    Draft.other_shape: 2,
    Draft.drop_operand: 2,
}


def make_case(draft: Draft) -> Case:
    """One case from one instance. An excluded combination is a near miss already."""
    changes = dict(ALWAYS)
    changes.update(WITH_MODIFIERS if draft.modifiers else {})
    changes.update(WITH_OPERANDS if draft.operands else {})
    done = draft.kind if draft.kind == "excluded" else None
    while done is None:
        done = draft.dice.choices(list(changes), list(changes.values()))[0](draft)
    return draft.finish(done)
