"""Python and its libraries, as the packs that the site fetches. Paths are from the work folder."""

import gzip
import importlib.util
import json
import marshal
import re
import warnings
from collections.abc import Collection
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

Files = dict[str, bytes]

CHECKOUT = Path(__file__).parents[2]
CORE = ("pyodide", "mssolve")  # any other is fetched when one of its modules is first imported

_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_UNUSED = re.compile(
    r"mssolve/(__main__|bench|cli|gym|terminal|sat/cpsat|web/(app|guards|server|work))\b"
    r"|.*/tests/|.*_tests\.|numpy/(f2py|fft|polynomial|random|testing)/|pysat/(allies|examples)/"
)


def libraries() -> dict[str, Files]:
    """The packs that go in `site-packages`, with their files by path."""
    fetched, own = Path("libraries"), _library(CHECKOUT, "mssolve")
    networks = {name: own.pop(name) for name in [*own] if name.endswith(".npy")}
    kernel = {"mssolve/kernel/native.so": Path("native.so").read_bytes()}
    solvers = {name: (fetched / name).read_bytes() for name in _names(fetched, "py[cs]*.so")}
    imaging = {"PIL/_imaging.so": Path("_imaging.so").read_bytes()}
    pillow = _library(Path("pillow/src"), "PIL") | imaging
    return {
        "mssolve": own | kernel | _library(fetched, "click"),
        "pysat": _library(fetched, "pysat") | solvers,
        "pictures": _library(fetched, "numpy") | pillow | networks,
    }


def python(imported: Collection[str]) -> dict[str, Files]:
    """Pyodide with those of its standard modules that are `imported`, and a pack of the rest."""
    pyodide, file, rest = Path("pyodide"), BytesIO(), Files()
    with ZipFile(pyodide / "python_stdlib.zip") as whole, ZipFile(file, "w") as needed:
        for entry in whole.namelist():
            name, data = _compiled(entry, whole.read(entry))
            if module_of(name) in imported:
                needed.writestr(ZipInfo(name), data)  # stored: the pack is compressed as a whole
            elif not name.endswith("/"):
                rest[name] = data
    runtime = {name: (pyodide / name).read_bytes() for name in _RUNTIME}
    return {"pyodide": runtime | {"python_stdlib.zip": file.getvalue()}, "standard": rest}


def module_of(path: str) -> str:
    return re.split(r"[/.]", path)[0]


def packed(files: Files) -> bytes:
    """As site/python.js reads it."""
    sizes = json.dumps([(path, len(data)) for path, data in files.items()])
    return gzip.compress(b"".join([f"{sizes}\n".encode(), *files.values()]), 6, mtime=0)


def _names(root: Path, pattern: str) -> list[str]:
    return sorted(file.relative_to(root).as_posix() for file in root.glob(pattern))


def _library(root: Path, package: str) -> Files:
    return dict(
        _compiled(name, (root / name).read_bytes())
        for name in _names(root, f"{package}/**/*")
        if name.endswith((".py", ".npy", "weights.txt", "emscripten.so"))
        and not _UNUSED.match(name)
    )


def _compiled(name: str, data: bytes) -> tuple[str, bytes]:
    """Compiling in the browser would take longer than all the rest of the start."""
    if not name.endswith(".py"):
        return name, data
    with warnings.catch_warnings(action="ignore"):
        code = compile(data, name, "exec", dont_inherit=True, optimize=2)
    return f"{name}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
