"""Lay the site out in a folder. .ci/site runs this in its work folder, once all is compiled."""

import base64
import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import packs
from packs import CHECKOUT, Files

_WEB = CHECKOUT / "mssolve/web"
_SERVED_FROM = "private/static/"
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; connect-src 'self' blob:; "
    "script-src 'self' blob: 'wasm-unsafe-eval'; base-uri 'none'; form-action 'self'"
)
_FIRST_IN_HEAD = f"""<meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="{_POLICY}">"""
_LAST_IN_HEAD = f"""  <link rel="stylesheet" href="{_SERVED_FROM}site.css">
    <link rel="manifest" href="manifest.webmanifest">
    <link rel="apple-touch-icon" href="{_SERVED_FROM}icon-192.png">
  </head>"""


def engine() -> tuple[Files, bytes]:
    """The packs, and build.js, which tells the page of them."""
    libraries = packs.libraries()
    survey = _survey(libraries)
    contents = libraries | packs.python({*map(packs.module_of, survey["modules"])})
    files, places = Files(), {}
    for name, own in contents.items():
        data = packs.packed(own)
        files[file := f"packs/{name}-{_hash({name: data})}.pack"] = data
        places[name] = {"file": f"../{file}", "bytes": len(data)}
    lazy = {packs.module_of(path): name for name, own in contents.items() for path in own}
    for path in (path for name in packs.CORE for path in contents[name]):
        lazy.pop(packs.module_of(path), None)
    facts = {"OPTIONS": survey["options"], "CORE": packs.CORE, "PACKS": places, "LAZY": lazy}
    lines = (f"export const {name} = {json.dumps(fact)};\n" for name, fact in facts.items())
    return files, "".join(lines).encode()


def site() -> Files:
    packed, build = engine()
    page = _files_in(_WEB / "static") | _files_in(_WEB / "site") | {"build.js": build}
    folder = f"page-{_hash(page)}/"
    html, manifest, worker = (
        page.pop(name).decode()
        for name in ("index.html", "manifest.webmanifest", "service-worker.js")
    )
    html = html.replace('<meta charset="utf-8">', _FIRST_IN_HEAD).replace("</head>", _LAST_IN_HEAD)
    html, manifest = (text.replace(_SERVED_FROM, folder) for text in (html, manifest))
    hashed = {folder + name: data for name, data in page.items()} | packed
    digests = {name: _integrity(data) for name, data in hashed.items()}
    kept = json.dumps({"version": folder, "page": html, "manifest": manifest, "files": digests})
    return hashed | {
        "index.html": html.encode(),
        "manifest.webmanifest": manifest.encode(),
        "service-worker.js": worker.replace('"BUILD"', kept).encode(),
        "licences.txt": _licences(),
    }


def _survey(libraries: dict[str, Files]) -> dict[str, Any]:
    """This also shows that every module loads."""
    with TemporaryDirectory() as folder:
        for files in libraries.values():
            _write(Path(folder), files)
        script = Path(__file__).with_name("survey.mjs")
        return json.loads(subprocess.check_output(["node", script, folder]))


def _licences() -> bytes:
    pyodide = "Pyodide is under the Mozilla Public License 2.0. Its source is at "
    pyodide += "https://github.com/pyodide/pyodide\n"
    files = {
        "mssolve": [CHECKOUT / "LICENSE"],
        "Python": [Path("tools/lib/python3.14/LICENSE.txt")],
        "Pillow": [Path("pillow/LICENSE")],
        **{
            folder.stem: sorted(file for file in folder.glob("licenses/**") if file.is_file())
            for folder in sorted(Path("libraries").glob("*.dist-info"))
        },
    }
    texts = [f"== {name}\n\n{file.read_text()}" for name, own in files.items() for file in own]
    return "\n".join([pyodide, *texts]).encode()


def _files_in(folder: Path) -> Files:
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def _hash(files: Files) -> str:
    digests = [(name, _integrity(data)) for name, data in files.items()]
    return hashlib.sha256(json.dumps(digests).encode()).hexdigest()[:12]


def _integrity(data: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"


def _write(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def main(folder: Path) -> None:
    files = site()
    for earlier in (*folder.glob("page-????????????"), *folder.glob("packs")):
        shutil.rmtree(earlier)
    _write(folder, files)
    print(f"{folder}: {len(files)} files, {sum(map(len, files.values())) / 1e6:.1f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
