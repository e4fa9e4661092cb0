"""Asks ptxfe and ptxas what they make of cases."""

from __future__ import annotations

import os
import re
import resource
import subprocess
import threading
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from cases import VERSIONS, Case, Target

FRAME = Path(__file__).with_name("frame.ptx").read_text(encoding="ascii")
FIRST_LINE = FRAME[: FRAME.index("@INSTRUCTION@")].count("\n") + 1
FILES_PER_RUN = 500
CASES_PER_MODULE = 64
CPU_SECONDS = 1

RENAMED = {"sm_101": "sm_110"}
PTXAS_ERROR = re.compile(r"^ptxas (?:(\S+), line (\d+); )?(?:error|fatal) *: (.*)", re.MULTILINE)
PTXFE_ERROR = re.compile(r"^(\d+)\.ptx:(?:\d+:\d+:)? error: (.*)", re.MULTILINE)


@dataclass(frozen=True)
class Verdict:
    error: str = ""
    crashed: bool = False

    @property
    def accepts(self) -> bool:
        return not self.error


def module_text(cases: list[Case]) -> str:
    """The frame around cases that share a header, one to a line."""
    text = FRAME.replace("@VERSION@", cases[0].dotted_version())
    text = text.replace("@TARGET@", cases[0].target_line())
    if cases[0].version < 60 or cases[0].target.number < 30:
        text = re.sub(r".*\.branchtargets.*", "", text)
    return text.replace("@INSTRUCTION@", "\n".join(case.text for case in cases))


def chunks(cases: list[Case], size: int) -> Iterator[list[Case]]:
    return (cases[start : start + size] for start in range(0, len(cases), size))


def run(command: list[str], folder: Path) -> tuple[int, str]:
    """The exit status and all the output. ptxas loops on some input; that counts as a crash."""
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        output = process.communicate()[0]
    return process.returncode, output.decode(errors="replace")


def ask_ptxfe(ptxfe: str, cases: list[Case], folder: Path) -> dict[Case, Verdict]:
    """Every case is a module of its own."""
    verdicts: dict[Case, Verdict] = {}
    pending = list(chunks(cases, FILES_PER_RUN))
    while pending:
        batch = pending.pop()
        names = [f"{index}.ptx" for index in range(len(batch))]
        for name, case in zip(names, batch, strict=True):
            (folder / name).write_text(module_text([case]), encoding="ascii")
        status, output = run([ptxfe, "--check", *names], folder)
        for name in names:
            (folder / name).unlink()
        if status in (0, 1):
            errors = dict(reversed(PTXFE_ERROR.findall(output)))
            verdicts.update({case: Verdict(errors.get(str(i), "")) for i, case in enumerate(batch)})
        elif len(batch) == 1:
            verdicts[batch[0]] = Verdict(f"crashed with status {status}", crashed=True)
        else:
            pending += chunks(batch, (len(batch) + 1) // 2)
    return verdicts


class Ptxas:
    def __init__(self, path: str, folder: Path) -> None:
        self.path, self.folder = path, folder
        self.release = re.findall(r"V[\d.]+", run([path, "--version"], folder)[1])[-1][1:]
        self.architectures = set(re.findall(r"'(sm_\d+[af]?)'", run([path, "--help"], folder)[1]))
        probes = (Case("", v, Target("sm_50", 50, 40), "", "") for v in reversed(VERSIONS))
        self.newest = next(case.version for case in probes if self.alone(case).accepts)

    def architecture(self, target: Target) -> str:
        """The target itself or, if ptxas no longer makes code for it, the next one up."""
        plain = f"sm_{target.number}"
        for name in (target.name, target.name.replace(plain, RENAMED.get(plain, plain))):
            if name in self.architectures:
                return name
        numbers = (int(name[3:]) for name in self.architectures if name[3:].isdigit())
        return f"sm_{min(number for number in numbers if number >= target.number)}"

    def assemble(self, cases: list[Case]) -> tuple[Verdict, dict[Case, Verdict]]:
        """The verdict on a module of these cases, and on those whose lines it blames."""
        name = f"thread{threading.get_ident()}"
        (self.folder / f"{name}.ptx").write_text(module_text(cases), encoding="ascii")
        arch = self.architecture(cases[0].target)
        command = [self.path, "-O0", "-c", f"-arch={arch}", f"{name}.ptx", "-o", f"{name}.o"]
        status, output = run(command, self.folder)
        errors = PTXAS_ERROR.findall(output)
        blamed = {
            cases[int(line) - FIRST_LINE]: Verdict(message)
            for file, line, message in reversed(errors)
            if file == f"{name}.ptx" and 0 <= int(line) - FIRST_LINE < len(cases)
        }
        if status == 0:
            return Verdict(), {}
        if errors:
            return Verdict(errors[0][2], "Internal compiler error" in errors[0][2]), blamed
        return Verdict(f"crashed with status {status}", crashed=True), {}

    def alone(self, case: Case) -> Verdict:
        return self.assemble([case])[0]

    def together(self, cases: list[Case], likely_valid: bool) -> dict[Case, Verdict]:
        """Verdicts on cases that share a header.

        A case is refused by an error on its line, or by any failure when it is alone. It is
        accepted only in a module that assembles, since some errors hide behind others.
        """
        whole, blamed = self.assemble(cases)
        if whole.accepts or len(cases) == 1:
            return dict.fromkeys(cases, whole)
        rest = [case for case in cases if case not in blamed]
        without_clue = (len(cases) + 1) // 2 if likely_valid else max(1, len(cases) // 8)
        for part in chunks(rest, len(cases) if blamed else without_clue):
            blamed.update(self.together(part, likely_valid))
        return blamed

    def ask(self, guesses: dict[Case, Verdict]) -> dict[Case, Verdict]:
        """The guesses only sort the cases, so that most modules pass or fail as a whole."""
        groups: dict[object, list[Case]] = defaultdict(list)
        for case, guess in guesses.items():
            # Nothing after a jump gets compiled, and a kernel may have only one .cta_group.
            company = case if case.ends_flow and guess.accepts else "cta_group::2" in case.text
            groups[case.version, case.target_line(), guess.accepts, company].append(case)
        verdicts: dict[Case, Verdict] = {}
        batches = [batch for group in groups.values() for batch in chunks(group, CASES_PER_MODULE)]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for found in pool.map(self.together, batches, (guesses[b[0]].accepts for b in batches)):
                verdicts.update(found)
        return verdicts
