"""`make check-python` runs these tests. It says in `builddir` where its own programs are."""

import os
import subprocess
from pathlib import Path

import pytest

import ptxfe

KERNELS = Path(__file__).with_name("kernels.ptx")
ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("builddir", ROOT))


@pytest.fixture
def module():
    return ptxfe.load(KERNELS)


@pytest.fixture
def kernel(module):
    return module.function("sum")


@pytest.fixture
def load(kernel):
    """The `ld.global.u32 %r3, [%rd2+8]` in the loop."""
    return next(kernel.instructions("ld", space="global"))


@pytest.fixture
def fatbin(tmp_path):
    """kernels.ptx, then saxpy.ptx."""
    path = tmp_path / "libk.fatbin"
    parts = ["plain", "80", KERNELS, "plain", "90a", ROOT / "examples/saxpy.ptx"]
    path.write_bytes(run("tests/input/make_binary", "fatbin", *parts))
    return path


def run(program, *arguments):
    # A program that is built with a sanitizer has its own copy of what Python needs preloaded.
    environment = os.environ | {"LD_PRELOAD": ""}
    return subprocess.check_output([BUILD / program, *arguments], env=environment)


def command(*arguments):
    return run("ptxfe", *arguments).decode()


def words(node):
    return " ".join(str(node).split())


def indexes(items):
    return [item.index for item in items]
