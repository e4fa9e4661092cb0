#!/usr/bin/env bash
# package.sh PYTHON, in a built checkout: goes offline from there to an sdist, a wheel and a new
# virtual environment, and then tests the package, its stubs and the recipes' types in that.
# PYTHON needs setuptools, wheel, pip, pytest and mypy.
set -euo pipefail
python=$1
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work" "$root/python/ptxfe.egg-info"' EXIT
export PYTHONDONTWRITEBYTECODE=1

"$python" -c 'import sys, setuptools.build_meta as b; b.build_sdist(sys.argv[1])' "$work"
cd "$work"

# An sdist must need neither of these.
mkdir absent && ln -s /bin/false absent/flex && ln -s /bin/false absent/bison
PATH=$work/absent:$PATH CFLAGS='-O0 -g0' \
    "$python" -m pip wheel --no-build-isolation --no-index --no-cache-dir ptxfe-*.tar.gz

"$python" -m venv --system-site-packages --without-pip environment
python=$work/environment/bin/python
"$python" -m pip install --no-index ptxfe-*-cp310-abi3-*.whl

extension=$("$python" -c 'import ptxfe; print(ptxfe._core.__file__)')
[[ $extension == "$work"/environment/*.abi3.so ]]
[[ $(nm -D --defined-only "$extension" | awk '{ print $3 }') == PyInit__core ]]

builddir=$root "$python" -m pytest -q -p no:cacheprovider "$root/tests/python"
"$python" -m mypy.stubtest ptxfe
sed -n '/^```python$/,/^```$/{/^```/!p;}' "$root/docs/python.md" >recipes.py
"$python" -m mypy --strict recipes.py
