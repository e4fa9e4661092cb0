#!/usr/bin/env python3
"""Makes every rounded f32 division approximate, by way of ptxfe's JSON.

ptxfe --json in.ptx | python3 rewrite_json.py | ptxfe --from-json --print
"""

import json
import sys
from collections.abc import Iterator
from typing import Any

Node = dict[str, Any]


def instructions(statements: list[Node]) -> Iterator[Node]:
    """Every instruction, those in functions and nested blocks included."""
    for statement in statements:
        if statement["kind"] == "instruction":
            yield statement
        yield from instructions(statement.get("body", []))


module = json.load(sys.stdin)
for instruction in instructions(module["directives"]):
    modifiers = {modifier["value"]: modifier for modifier in instruction["modifiers"]}
    if instruction["opcode"] == "div" and {"rn", "f32"} <= modifiers.keys():
        modifiers["rn"]["value"] = "approx"
json.dump(module, sys.stdout)
