"""Builds the Python package, with the library inside it. It needs neither autotools nor make.

The sources are those that the Makefile.am fragments list, and the version that of configure.ac.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.sdist import sdist

VERSION = re.findall(r"AC_INIT\(\[ptxfe\], \[(.*?)\]", Path("configure.ac").read_text())[0]
FRAGMENTS = [
    name
    for name in re.findall(r"^include (\S+)", Path("Makefile.am").read_text(), re.MULTILINE)
    if not name.startswith("tests/") and Path(name).exists()
]

# A file, the program that makes it, and the program's input. An sdist has them made already.
PARSER = {
    "lexer/scanner.c": (["flex", "--noline"], "lexer/scanner.l"),
    "grammar/grammar.c": (["bison", "--no-lines"], "grammar/grammar.y"),
}
ISA_TABLES = ["isa/tables.c", "include/ptxfe/opcodes.h", "isa/checks.h"]
OPTIONAL_LIBRARIES = ["libelf", "libzstd", "liblz4"]


def listed(variable: str) -> list[str]:
    """The files that the fragments put in a variable of make."""
    text = "".join(Path(name).read_text() for name in FRAGMENTS).replace("\\\n", " ")
    lines = re.findall(rf"^{variable} \+?=(.*)", text, re.MULTILINE)
    return " ".join(lines).replace("$(srcdir)/", "").split()


def c_files(names: list[str]) -> list[str]:
    return [name for name in names if name.endswith(".c") and name not in PARSER]


SOURCES = c_files(listed("libptxfe_core_la_SOURCES") + listed("python__core_la_SOURCES"))
GENERATOR_SOURCES = c_files(listed("isa_generator_sources"))


def need(program: str, package: str) -> None:
    if not shutil.which(program):
        sys.exit(f"ptxfe: this build needs {program}; on Debian, install {package}")


def make_parser(folder: Path) -> None:
    """Runs Flex and Bison, or in a release copies what they made."""
    is_release = not Path(".git").exists()
    for name, (command, source) in PARSER.items():
        made = folder / name
        made.parent.mkdir(parents=True, exist_ok=True)
        made.unlink(missing_ok=True)
        if is_release and Path(name).exists():
            shutil.copyfile(name, made)
        else:
            need(command[0], command[0])
            subprocess.run([*command, "-o", made, source], check=True)


def make_isa_tables(folder: Path) -> None:
    """The generator runs here, so in a cross-build it has a compiler of its own."""
    outputs = [folder / name for name in ISA_TABLES]
    for output in outputs:
        output.parent.mkdir(parents=True, exist_ok=True)
    compiler = shlex.split(os.environ.get("CC_FOR_BUILD", "cc"))
    need(compiler[0], "gcc")
    generator = folder / "generate"
    subprocess.run([*compiler, "-I.", "-o", generator, *GENERATOR_SOURCES], check=True)
    subprocess.run(
        [generator, *outputs, *sorted(Path("isa/description").glob("*.isa"))], check=True
    )


def find_libraries() -> tuple[list[str], list[str]]:
    """The flags to compile and to link with, as ./configure would find them."""
    program = os.environ.get("PKG_CONFIG", "pkg-config")
    need(program, "pkg-config")

    def has(package: str) -> bool:
        return subprocess.run([program, "--exists", package]).returncode == 0

    def flags(option: str) -> list[str]:
        packages = ["jansson", *(name for name in OPTIONAL_LIBRARIES if name not in missing)]
        return shlex.split(subprocess.check_output([program, option, *packages], text=True))

    if not has("jansson >= 2.14"):
        sys.exit("ptxfe: Jansson 2.14 or later is needed; on Debian, install libjansson-dev")
    missing = [name for name in OPTIONAL_LIBRARIES if not has(name)]
    for name in missing:
        print(f"ptxfe: {name} was not found, so some binaries cannot be read", file=sys.stderr)
    return flags("--cflags") + [f"-DWITHOUT_{name.upper()}" for name in missing], flags("--libs")


class BuildExtension(build_ext):
    def build_extension(self: Any, extension: Any) -> None:
        generated = Path(self.build_temp, "generated")
        make_parser(generated)
        make_isa_tables(generated)
        compile_flags, link_flags = find_libraries()
        compile_flags += [
            f'-DPACKAGE_VERSION="{VERSION}"',
            "-DPTXFE_EMBEDDED",
            "-D_GNU_SOURCE",
            "-D_FILE_OFFSET_BITS=64",
            "-fvisibility=hidden",
        ]
        folders = [str(generated), str(generated / "include"), ".", "include"]

        def compile_one(source: str) -> Any:
            return self.compiler.compile(
                [source], self.build_temp, include_dirs=folders, extra_postargs=compile_flags
            )[0]

        # setuptools would compile them one after another. Its way of making folders is not safe
        # for threads, so they are made first.
        sources = [str(generated / name) for name in [*PARSER, ISA_TABLES[0]]] + SOURCES
        for name in self.compiler.object_filenames(sources, output_dir=self.build_temp):
            Path(name).parent.mkdir(parents=True, exist_ok=True)
        with ThreadPoolExecutor(self.parallel or os.cpu_count()) as pool:
            objects = list(pool.map(compile_one, sources))
        self.compiler.link_shared_object(
            objects, self.get_ext_fullpath(extension.name), extra_postargs=link_flags
        )

    def get_source_files(self) -> list[str]:
        """What an sdist takes, besides what MANIFEST.in names."""
        sources = SOURCES + GENERATOR_SOURCES
        folders = {Path(name).parent for name in sources} | {Path("include/ptxfe")}
        headers = {str(header) for folder in folders for header in folder.glob("*.h")}
        return sorted({*sources, *headers, *FRAGMENTS} - {*ISA_TABLES})


class SourceDistribution(sdist):
    def make_release_tree(self, base_dir: Any, files: Any) -> None:
        super().make_release_tree(base_dir, files)
        make_parser(Path(base_dir))


setup(
    version=VERSION,
    license="MIT",
    ext_modules=[Extension("ptxfe._core", SOURCES, py_limited_api=True)],
    cmdclass={"build_ext": BuildExtension, "sdist": SourceDistribution},
    options={"bdist_wheel": {"py_limited_api": "cp310"}},
)
