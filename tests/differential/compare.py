#!/usr/bin/env python3
"""Compares the verdicts of ptxfe and ptxas on generated instructions; see docs/conformance.md."""

from __future__ import annotations

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from cases import Case, Draft, Vocabulary, make_case
from judges import Ptxas, Verdict, ask_ptxfe

FLOORS = {"valid": 99.9, "invalid": 99.5}
AUDITED_SHARE = 0.02
DROPPED = re.compile(r"32-Bit (ABI|compilation)")

INTENDED = [
    row.split("\t")
    for row in Path(__file__).with_name("intended.tsv").read_text(encoding="ascii").splitlines()[1:]
]


@dataclass(frozen=True)
class Outcome:
    case: Case
    ours: Verdict
    theirs: Verdict

    def agrees(self) -> bool:
        return self.ours.accepts == self.theirs.accepts and not self.ours.crashed

    def intended(self) -> str | None:
        """The kind of case, if it is one that ptxas takes and ptxfe refuses on purpose."""
        if not self.theirs.accepts:
            return None
        instruction = re.sub(r"^(\{( \.reg [^;]*;)* )?(@\S+ )?", "", self.case.text)
        for kind, pattern, message in INTENDED:
            if re.search(pattern, instruction) and re.search(message, self.ours.error):
                return kind
        return None

    def label(self) -> str:
        """What ptxas calls the case, or why it has no say."""
        if self.theirs.crashed and not self.ours.crashed:
            return "ptxas crashed"
        if self.ours.accepts and DROPPED.search(self.theirs.error):
            return "dropped by ptxas"
        return "valid" if self.theirs.accepts else "invalid"


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generate", required=True, help="the program built from generate.c")
    parser.add_argument("--ptxfe", required=True)
    parser.add_argument("--ptxas", default="ptxas")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=5000)
    parser.add_argument("--only", default=".", help="an extended regular expression for opcodes")
    parser.add_argument("--examples", type=int, default=2, help="to show of each disagreement")
    parser.add_argument("--log", type=Path, help="write every case here, with both verdicts")
    return parser.parse_args()


def draw_cases(options: argparse.Namespace, newest: int) -> list[Case]:
    """Distinct cases: a second copy of one would count twice and test nothing."""
    command = [options.generate, str(options.seed), str(options.cases), options.only]
    generated = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if generated.returncode != 0:
        sys.exit(2)
    first, *records = map(json.loads, generated.stdout.splitlines())
    words, dice = Vocabulary(first), random.Random(options.seed)
    cases = (make_case(Draft(record, words, newest, dice)) for record in records)
    return list({(case.version, case.target_line(), case.text): case for case in cases}.values())


def judge(ours: dict[Case, Verdict], ptxas: Ptxas, seed: int) -> list[Outcome]:
    """Every disagreement is confirmed alone. So is a sample of the rest, to test the batching."""
    dice = random.Random(seed)
    outcomes = []
    audited = changed = 0
    for case, batched in ptxas.ask(ours).items():
        outcome = Outcome(case, ours[case], batched)
        if not outcome.agrees():
            outcome = Outcome(case, ours[case], ptxas.alone(case))
        elif dice.random() < AUDITED_SHARE:
            outcome = Outcome(case, ours[case], ptxas.alone(case))
            audited += 1
            changed += outcome.theirs.accepts != batched.accepts
        outcomes.append(outcome)
    print(f"{audited} agreements tried again alone, {changed} changed")
    return outcomes


def show_disagreements(outcomes: list[Outcome], examples: int) -> None:
    groups: dict[tuple[str, str], list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        if outcome.label() in FLOORS and not outcome.agrees() and not outcome.intended():
            gist = re.sub(r"'[^']*'|[.%][\w:]+|\d+", "*", outcome.ours.error + outcome.theirs.error)
            groups[outcome.case.opcode, gist].append(outcome)
    for (opcode, _), group in sorted(groups.items()):
        ours, theirs = group[0].ours.error or "accepts", group[0].theirs.error or "accepts"
        print(f"{opcode} ({len(group)})  ptxas: {theirs}  |  ptxfe: {ours}")
        for case in (outcome.case for outcome in group[:examples]):
            text = re.sub(r"(\{(?:[^{},]+, ){4})(?:[^{},]+, ){4,}", r"\1..., ", case.text)
            print(f"    {case.dotted_version()} {case.target_line()}  {text}  // {case.change}")


def show_share(label: str, agreed: int, total: int) -> float:
    share = 100 * agreed / total if total else 100
    print(f"{label}: {agreed} of {total} agree ({share:.3f}%)")
    return share


def show_counts(outcomes: list[Outcome], too_new: int) -> bool:
    """Returns whether agreement reaches the floors, intended refusals aside."""
    totals = Counter(outcome.label() for outcome in outcomes)
    agreed = Counter(outcome.label() for outcome in outcomes if outcome.agrees())
    intended = Counter(filter(None, (outcome.intended() for outcome in outcomes)))
    valid, invalid = totals.pop("valid", 0), totals.pop("invalid", 0)
    show_share("valid", agreed["valid"], valid)
    for kind, count in intended.most_common():
        print(f"    refused on purpose: {count} {kind}")
    valid_share = show_share("valid, less those", agreed["valid"], valid - intended.total())
    invalid_share = show_share("invalid", agreed["invalid"], invalid)
    is_met = valid_share >= FLOORS["valid"] and invalid_share >= FLOORS["invalid"]
    totals["newer than ptxas"] = too_new
    print("not judged:", ", ".join(f"{count} {why}" for why, count in sorted(totals.items())))
    return is_met and not any(outcome.ours.crashed for outcome in outcomes)


def write_log(path: Path, outcomes: list[Outcome]) -> None:
    with path.open("w", encoding="utf-8") as log:
        print("label\tagrees\tversion\ttarget\topcode\tinstruction\tchange\tptxas\tptxfe", file=log)
        for outcome in outcomes:
            case = outcome.case
            header = (case.dotted_version(), case.target_line())
            errors = (outcome.theirs.error, outcome.ours.error)
            row = (outcome.label(), outcome.agrees(), *header, case.opcode, case.text, case.change)
            print(*row, *errors, sep="\t", file=log)


def main() -> int:
    options = read_options()
    path = shutil.which(options.ptxas)
    if path is None:
        print(f"skipped: there is no '{options.ptxas}'; name NVIDIA's assembler with PTXAS=PATH")
        return 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ptxas = Ptxas(str(Path(path).absolute()), folder)
        cases = draw_cases(options, ptxas.newest)
        print(f"seed {options.seed}, {len(cases)} cases, ptxas {ptxas.release}", flush=True)
        readable = [case for case in cases if case.version <= ptxas.newest]
        ours = ask_ptxfe(str(Path(options.ptxfe).absolute()), readable, folder)
        outcomes = judge(ours, ptxas, options.seed)
    show_disagreements(outcomes, options.examples)
    if options.log:
        write_log(options.log, outcomes)
    return 0 if show_counts(outcomes, len(cases) - len(readable)) else 1


if __name__ == "__main__":
    sys.exit(main())
