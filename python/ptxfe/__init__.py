"""Read, check, analyse and rewrite NVIDIA PTX, with neither CUDA nor a GPU.

module = ptxfe.load("kernels.ptx")
for kernel in module.kernels:
    for load in kernel.instructions("ld", space="global"):
        load.insert_before("fence.acq_rel.gpu;")
module.check()
text = str(module)
"""

import os as _os

from ptxfe._core import *  # noqa: F403
from ptxfe._core import Module, _Input, parse
from ptxfe._core import __version__ as __version__

# Importing typing would take longer than all the rest.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator as _Iterator

    from ptxfe._core import _Content, _Path


class Entry:
    """One module of a binary or a listing, not yet read.

    bytes() gives its text. A pickle holds that text, so entries are what to send to a process pool.
    """

    number: int
    """Its place in the file, from 1."""
    target: str | None
    """Such as 'sm_90a'; None if only its text tells."""
    ptx_version: str | None
    """Such as '9.0'; None if only its text tells."""
    member: str | None
    """The member of an archive that has it, or None."""

    _source: _Input | bytes  # the whole file; or after pickling, this module's text
    _name: str  # of that

    def load(self, *, allow_unknown: bool = False, recover: bool = False) -> Module:
        """Parse it, with the options of parse(). Each call gives a new Module."""
        if isinstance(self._source, _Input):
            return self._source.parse(self.number - 1, self._name, allow_unknown, recover)
        return parse(self._source, name=self._name, allow_unknown=allow_unknown, recover=recover)

    def _extract(self) -> tuple[bytes, str]:
        if isinstance(self._source, bytes):
            return self._source, self._name
        text, suffix = self._source.extract(self.number - 1, self._name)
        return text, self._name + suffix

    def __bytes__(self) -> bytes:
        return self._extract()[0]

    def __getstate__(self) -> dict[str, object]:
        text, name = self._extract()
        return vars(self) | {"_source": text, "_name": name}

    def __repr__(self) -> str:
        return f"<Entry {self.number} of {self._name!r}, {self.target or 'no target'}>"


def entries(source: "_Path | _Content") -> list[Entry]:
    """List the modules of a program, library, archive, fatbin, cuobjdump listing or PTX file.

    `source` is a path, or the file's content as bytes. Of a binary file only the headers are read.
    If it holds no PTX, Error says why.
    """
    if isinstance(source, bytes | bytearray | memoryview):
        file, content = "<input>", source
    else:
        file, content = _os.fsdecode(source), None
    opened = _Input(file, content)
    found = []
    for number, facts in enumerate(opened.entries(), 1):
        entry = Entry()
        entry._source, entry._name, entry.number = opened, file, number
        entry.target, entry.ptx_version, entry.member = facts
        found.append(entry)
    return found


def modules(
    source: "_Path | _Content", *, allow_unknown: bool = False, recover: bool = False
) -> "_Iterator[Module]":
    """Iterate over the modules that entries() lists, parsing each as it is reached."""
    return (entry.load(allow_unknown=allow_unknown, recover=recover) for entry in entries(source))


def _restore_module(
    text: bytes,
    name: str,
    allow_unknown: bool,
    architectures: tuple[str, ...],
    warning_choices: tuple[str, ...],
) -> Module:
    """What the pickle of a Module calls."""
    if text:
        module = parse(text, name=name, allow_unknown=allow_unknown, recover=True)
    else:
        module = Module()
    module.set_architectures(*architectures)
    module.choose_warnings(*warning_choices)
    return module
