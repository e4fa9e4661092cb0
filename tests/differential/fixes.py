#!/usr/bin/env python3
"""Applies the fixes that ptxfe offers for near misses, and asks ptxas about the results."""

from __future__ import annotations

import json
import random
import shutil
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from cases import Case
from compare import DROPPED, draw_cases, read_options
from judges import FILES_PER_RUN, FIRST_LINE, Ptxas, Verdict, chunks, module_text, run

FLOOR = 99.0


def mended(ptxfe: str, cases: list[Case], folder: Path) -> Iterator[tuple[Case, Case]]:
    """Each case with what one of its fixes, alone, makes of it."""
    for batch in chunks(cases, FILES_PER_RUN // 5):
        names = [f"{index}.ptx" for index in range(len(batch))]
        for name, case in zip(names, batch, strict=True):
            (folder / name).write_text(module_text([case]), encoding="ascii")
        for line in run([ptxfe, "--diagnostics=json", *names], folder)[1].splitlines():
            error = json.loads(line)
            case = batch[names.index(error["file"])]
            for fix in [error["fix"], *error.get("other_fixes", [])] if "fix" in error else []:
                if fix["line"] == FIRST_LINE:
                    before, after = (
                        case.text[: fix["column"] - 1],
                        case.text[fix["end_column"] - 1 :],
                    )
                    yield case, replace(case, text=before + fix["text"] + after)


def main() -> int:
    options = read_options()
    path = shutil.which(options.ptxas)
    if path is None:
        print(f"skipped: there is no '{options.ptxas}'; name NVIDIA's assembler with PTXAS=PATH")
        return 0
    with tempfile.TemporaryDirectory() as name:
        ptxas = Ptxas(str(Path(path).absolute()), Path(name))
        cases = [case for case in draw_cases(options, ptxas.newest) if case.version <= ptxas.newest]
        pairs = list(mended(str(Path(options.ptxfe).absolute()), cases, Path(name)))
        verdicts = ptxas.ask({new: Verdict() for _, new in pairs})
    judged = [
        (old, new)
        for old, new in pairs
        if not verdicts[new].crashed and not DROPPED.search(verdicts[new].error)
    ]
    refused = [(old, new) for old, new in judged if not verdicts[new].accepts]
    sample = random.Random(options.seed).sample(pairs, min(options.examples, len(pairs)))
    for old, new in sample + refused:
        print(f"{old.text}  // {old.change}\n{new.text}  // {verdicts[new].error or 'valid'}\n")
    share = 100 * (len(judged) - len(refused)) / len(judged) if judged else 100
    print(f"seed {options.seed}, {len(cases)} cases, {len({old for old, _ in pairs})} with a fix")
    print(f"{len(judged) - len(refused)} of {len(judged)} fixes are valid ({share:.2f}%)")
    print(f"not judged: {len(pairs) - len(judged)} that ptxas crashes on or has dropped")
    return 0 if share >= FLOOR else 1


if __name__ == "__main__":
    sys.exit(main())
