"""Digests that are the same in every process: of a key, and of the code that made a result."""

import ast
import hashlib
import sys
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np

_PACKAGE = Path(__file__).parents[2]


def key_digest(key: object) -> str:
    """Keys that differ in any value, type, shape or nesting have different digests."""
    digest = hashlib.sha256()
    for kind, content in _parts(key):
        # The length marks where each part ends, so ("ab", "c") is not ("a", "bc").
        digest.update(f"{kind} {len(content)}:".encode())
        digest.update(content)
    return digest.hexdigest()


def _parts(key: object) -> Iterator[tuple[str, bytes]]:
    if isinstance(key, tuple):
        yield f"tuple of {len(key)}", b""
        for item in key:
            yield from _parts(item)
    elif isinstance(key, str):
        yield "str", key.encode(errors="surrogatepass")
    elif isinstance(key, bytes):
        yield "bytes", key
    elif isinstance(key, float):
        yield "float", key.hex().encode()
    elif key is None or isinstance(key, int | complex | Decimal | Fraction):
        yield type(key).__name__, repr(key).encode()
    elif (type(key) is np.ndarray or isinstance(key, np.generic)) and not key.dtype.hasobject:
        yield f"array {key.dtype.descr} {key.shape}", key.tobytes()
    else:
        raise TypeError(
            f"a cache key cannot hold this {type(key).__name__}. "
            "Use tuples, strings, numbers, None, bytes and arrays of plain values."
        )


@cache
def package_digest() -> str:
    """Of all of icmkit's code and tables. Contents count, since an install may reset the dates."""
    return key_digest((_files_digest(_PACKAGE.rglob("*.py")), _tables_digest()))


@cache
def module_digest(name: str) -> str:
    """Of all that a loaded module can see of its package: itself, its imports, and the tables."""
    names, waiting = set(), [name]
    while waiting:
        if (current := waiting.pop()) not in names:
            names.add(current)
            waiting += _imports(current)
    return key_digest((tuple(map(_source, sorted(names))), _tables_digest()))


@cache
def _imports(name: str) -> list[str]:
    """The modules of its own package that a module imports at its top level, by full names."""
    imported = []
    for statement in ast.parse(_source(name)).body:
        if isinstance(statement, ast.Import):
            imported += [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom) and statement.module:
            # Each of the names may itself be a module.
            imported.append(statement.module)
            imported += [f"{statement.module}.{alias.name}" for alias in statement.names]
    package = name.partition(".")[0]
    return [other for other in imported if other.split(".")[0] == package and other in sys.modules]


@cache
def _source(name: str) -> bytes:
    file = getattr(sys.modules[name], "__file__", None)
    return Path(file).read_bytes() if file else b""


@cache
def _tables_digest() -> str:
    return _files_digest(_PACKAGE.glob("*/tables/*.np[yz]"))


def _files_digest(paths: Iterable[Path]) -> str:
    # An editor's lock file can be a link to nothing.
    files = {path.relative_to(_PACKAGE).as_posix(): path for path in paths if path.is_file()}
    return key_digest(tuple((name, files[name].read_bytes()) for name in sorted(files)))
