"""The recipes of docs/python.md are one program, whose output is the page's `text` blocks."""

import re
import shutil
import subprocess
import sys

from conftest import KERNELS, ROOT

import ptxfe

PAGE = (ROOT / "docs/python.md").read_text()


def blocks(language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL))


def test_the_recipes_print_what_the_page_says(tmp_path, fatbin):
    assert fatbin == tmp_path / "libk.fatbin"
    shutil.copy(KERNELS, tmp_path)
    # A worker that is not forked would run the recipes again, as it imports the program.
    start = "import multiprocessing; multiprocessing.set_start_method('fork')\n"
    (tmp_path / "recipes.py").write_text(start + blocks("python"))
    output = subprocess.check_output([sys.executable, "-u", "recipes.py"], cwd=tmp_path, text=True)
    assert output == blocks("text")

    lines = (tmp_path / "probed.ptx").read_text().splitlines()
    assert [line for line in lines if "loads" not in line] == KERNELS.read_text().splitlines()


def test_the_table_names_only_what_exists():
    classes = [each for each in vars(ptxfe).values() if isinstance(each, type)]
    known = {"str", "bytes"}.union(dir(ptxfe), *map(dir, classes))
    table = PAGE.split("## What there is")[1].split("\n\n")[1]
    names = {word for code in re.findall("`(.*?)`", table) for word in re.findall(r"\w+", code)}
    assert len(names) > 50 and names - known == set()
