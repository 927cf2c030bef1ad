"""The licences of everything that the site passes on."""

import sys
import sysconfig
from pathlib import Path

from static_site.downloads import PINS, ROOT, BuildError, Files

_NAMES = ("LICENSE", "LICENCE")
_PYODIDE = """\
Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source, with that of the libraries built into it: https://github.com/pyodide/pyodide
Its standard library is given here as bytecode, with some modules left out.
"""


def licences(wheels: dict[str, Files]) -> bytes:
    texts = {
        "icmkit": (ROOT / "LICENSE").read_text(encoding="utf-8"),
        f"Pyodide {PINS['npm']['pyodide']['version']}": _PYODIDE,
        "Python": _pythons(),
    }
    for files in wheels.values():
        for name, content in files.items():
            if ".dist-info/licenses/" in name or name.rpartition("/")[2].startswith(_NAMES):
                texts[name] = content.decode()
    # The byte-order mark tells a browser the encoding where the host does not.
    return "\n\n".join(f"==== {name}\n\n{text}" for name, text in texts.items()).encode("utf-8-sig")


def _pythons() -> str:
    """Pyodide's package has no copy, so this is the one from the Python that builds."""
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (path := Path(folder, "LICENSE.txt")).exists():
            return path.read_text(encoding="utf-8")
    raise BuildError("this Python has no LICENSE.txt to pass on. Build with another.")
