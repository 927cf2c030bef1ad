"""Numba's cache of machine code, with files that can be trusted.

Numba chooses the folder and turns a kernel into bytes. Its own files have three faults. It loads
them unchecked, so a damaged one raises an error or crashes on every run. It writes its index before
the code, so a run that ends between the two leaves the index pointing at old code. And it sees an
edit to a kernel's own file only. Here there is no index: each signature has one checked file.
"""

import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps

from icmkit.core.storage import checked_files
from icmkit.core.storage.digests import key_digest, module_digest


class KernelCache(FunctionCache):  # type: ignore[misc]
    """For a kernel that `module` declares. Raises RuntimeError if no folder can be written."""

    def __init__(self, function: Callable[..., Any], module: str) -> None:
        super().__init__(function)
        versions = (numba.__version__, llvmlite.__version__, np.__version__)
        stamp = key_digest((module_digest(module), versions))
        self._cache_file = _KernelFiles(Path(self.cache_path), self._impl.filename_base, stamp)

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(OSError):  # the disk is full, or the folder can no longer be written
            super().save_overload(signature, compiled)


class _KernelFiles:
    """Takes the place of Numba's `IndexDataCacheFile`. A key names the signature and processor."""

    def __init__(self, folder: Path, kernel_name: str, stamp: str) -> None:
        self._folder, self._kernel_name, self._stamp = folder, kernel_name, stamp

    def load(self, key: object) -> object:
        content = checked_files.read(self._path(key), self._stamp + repr(key))
        if content is None:
            return None
        try:
            saved_key, code = pickle.loads(content)
        except (ImportError, AttributeError):  # the class of an argument has since been moved
            return None
        # Two classes with the same name look alike in a key's text.
        return code if saved_key == key else None

    def save(self, key: object, code: object) -> None:
        checked_files.write(self._path(key), self._stamp + repr(key), dumps((key, code)))

    def _path(self, key: object) -> Path:
        # The stamp is not in the name, so that new code overwrites the old.
        return self._folder / f"{self._kernel_name}.{key_digest(repr(key))[:12]}.nbc"
