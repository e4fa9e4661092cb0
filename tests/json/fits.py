"""Holds documents, and the JSON of PTX files, to the schema: fits.py PTXFE SCHEMA FILE...

Each must fit. Wrong trees made from the first must be refused, by the schema and by ptxfe alike.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator

Node = dict[str, Any]
INFORMATIVE = ("span", "form", "slot", "operand")


def nodes(value: Any) -> Iterator[Node]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for item in value if isinstance(value, list) else []:
        yield from nodes(item)


def faults(node: Node) -> Iterator[Node]:
    """Changes to a node, each of which makes it wrong."""
    yield {"surplus": "x"}
    for key, value in node.items():
        if key not in INFORMATIVE:
            wrong = {"kind": "module"} if isinstance(value, dict) else 'x; exit"'
            yield {key: [wrong] if isinstance(value, list) else 1.5 if key == "source" else wrong}


def wrong_documents(document: Node) -> Iterator[Node]:
    """Each fault of each sort of node, in a document of one directive. They share their nodes."""
    seen = set()
    yield {**document, "directives": [], "format_version": 2}
    for directive in document["directives"]:
        for node in nodes(directive):
            for fault in list(faults(node)):
                if (sort := (node.get("kind"), *fault)) in seen:
                    continue
                seen.add(sort)
                original = dict(node)
                node.update(fault)
                yield {**document, "directives": [directive]}
                node.clear()
                node.update(original)


def document_of(ptxfe: str, file: str) -> Any:
    if file.endswith(".json"):
        return json.loads(Path(file).read_bytes())
    return json.loads(subprocess.check_output([ptxfe, "--json", file]))


def main(ptxfe: str, schema_path: str, *files: str) -> None:
    schema = json.loads(Path(schema_path).read_text())
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)
    documents = [document_of(ptxfe, file) for file in files]
    for document in documents:
        validator.validate(document)
    count = 0
    for count, document in enumerate(wrong_documents(documents[0]), 1):
        text = json.dumps(document)
        command = [ptxfe, "--from-json", "--syntax-only"]
        status = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
        if validator.is_valid(document) or status.returncode != 1:
            sys.exit(
                f"wrong tree {count} passed the schema, or ptxfe ({status.returncode}): {text}"
            )
    if count < 100:
        sys.exit(f"only {count} wrong trees were made")
    print(f"{len(documents)} documents fit, and {count} wrong trees were refused")


if __name__ == "__main__":
    main(*sys.argv[1:])
