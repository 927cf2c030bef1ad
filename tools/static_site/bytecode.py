"""Python source as bytecode, so that no phone has to compile it. Pyodide does that, under Node."""

import json
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from static_site.downloads import CACHE, PINS, Files, run


def compiled(files: Files, pyodide: Files, *, lean: bool) -> Files:
    """With a .pyc in place of each .py. `lean` drops docstrings and assertions."""
    kept = CACHE / f"bytecode-{PINS['npm']['pyodide']['version']}-{'lean' if lean else 'whole'}"
    kept.mkdir(parents=True, exist_ok=True)
    keys = {
        name: sha256(name.encode() + source).hexdigest()
        for name, source in files.items()
        if name.endswith(".py")
    }
    if missing := {name: key for name, key in keys.items() if not (kept / key).exists()}:
        with TemporaryDirectory(dir=CACHE) as scratch:
            folder = Path(scratch)
            sources = {key: files[name] for name, key in missing.items()}
            for name, content in (pyodide | sources).items():
                (folder / name).write_bytes(content)
            (folder / "wanted.json").write_text(json.dumps(missing))
            run("node", Path(__file__).with_name("bytecode.mjs"), folder, "2" if lean else "0")
            for key in missing.values():
                (folder / f"{key}.pyc").replace(kept / key)
    others = {name: content for name, content in files.items() if name not in keys}
    return others | {f"{name}c": (kept / key).read_bytes() for name, key in keys.items()}
