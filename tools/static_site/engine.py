"""The files that engine-worker.js loads: Python, what a deal needs, and the rest."""

import gzip
import io
import json
import re
import zipfile

from static_site.bytecode import compiled
from static_site.downloads import ROOT, Files
from static_site.locales import trimmed

_UNUSED = re.compile(
    r"""
    .*\.dist-info/ | .*/(tests|__pycache__)/ | (?!icmkit/).*\.pyi$
    | .*\.(pxd|pyx|h|c|a|typed|md|ini|pc)$
    | numpy/(_core/(include|lib)|_pyinstaller|f2py|testing|random/(_examples|lib))/
    | numpy/_core/_(\w+_tests|simd)\.
    | markupsafe/_speedups
    | rich/(?!__init__|_extension|cells|_unicode_data/)
    | babel/(messages|localtime)/
    | icmkit/(cli|server|pages/static)/
    """,
    re.VERBOSE,
)
# Of the standard library: prompts, test runners, servers and clients.
_UNUSED_STANDARD = re.compile(
    r"(_pyrepl|unittest|xmlrpc|wsgiref|sqlite3|multiprocessing)/"
    r"|(pydoc|doctest|pdb|mailbox|imaplib|smtplib|ftplib|poplib|pickletools|optparse)\.py"
)
# `needsRest` in engine.js says which requests wait for these.
_REST = re.compile(
    r"icmkit/holdem/tables/|numpy/random/"
    r"|(xlsxwriter|python_calamine|openpyxl|et_xmlfile|xlrd|chardet)/"
)


def engine_files(pyodide: Files, wheels: dict[str, Files]) -> Files:
    """By their part in the start. A .bin is gzipped here, since not every host would do it."""
    theirs: Files = {}
    for name, files in wheels.items():
        theirs |= trimmed(files) if name == "babel" else files
    packages = compiled(_used(theirs), pyodide, lean=True)
    packages |= compiled(_used(_icmkit()), pyodide, lean=False)
    first = {name: content for name, content in packages.items() if not _REST.match(name)}
    # Apart, so that an update to icmkit does not fetch NumPy again.
    own = {name: content for name, content in first.items() if name.startswith("icmkit/")}
    parts = {
        "wasm": pyodide["pyodide.asm.wasm"],
        "lock": json.dumps(json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}).encode(),
        "stdlib": _standard_library(pyodide),
        "packages": _pack({name: first[name] for name in first.keys() - own.keys()}),
        "icmkit": _pack(own),
        "rest": _pack({name: packages[name] for name in packages.keys() - first.keys()}),
    }
    return {
        "loader.js": pyodide["pyodide.mjs"],
        "runtime.js": pyodide["pyodide.asm.mjs"],
        **{f"{name}.bin": gzip.compress(content, 6, mtime=0) for name, content in parts.items()},
    }


def _icmkit() -> Files:
    source = ROOT / "src"
    paths = [path for path in (source / "icmkit").rglob("*") if path.is_file()]
    return {path.relative_to(source).as_posix(): path.read_bytes() for path in paths}


def _used(files: Files) -> Files:
    return {name: content for name, content in files.items() if not _UNUSED.match(name)}


def _standard_library(pyodide: Files) -> bytes:
    with zipfile.ZipFile(io.BytesIO(pyodide["python_stdlib.zip"])) as archive:
        names = [name for name in archive.namelist() if not _UNUSED_STANDARD.match(name)]
        files = {name: archive.read(name) for name in names}
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in sorted(compiled(files, pyodide, lean=True).items()):
            archive.writestr(zipfile.ZipInfo(name), content)
    return out.getvalue()


def _pack(files: Files) -> bytes:
    """A line of JSON with each file's name and size, then their contents."""
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names])
    return b"".join([index.encode(), b"\n", *(files[name] for name in names)])
