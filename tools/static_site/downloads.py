"""The pinned packages, fetched by npm and pip and checked against their hashes."""

import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

Files = dict[str, bytes]

ROOT = Path(__file__).parents[2]
CACHE = ROOT / "build/site-cache"
PINS = tomllib.loads(Path(__file__).with_name("pins.toml").read_text(encoding="utf-8"))


class BuildError(Exception):
    pass


def run(program: str, *arguments: str | Path, cwd: Path | None = None) -> None:
    if not (found := shutil.which(program)):
        raise BuildError(f"{program} is not on PATH. Install Node.js, with npm.")
    done = subprocess.run([found, *arguments], cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        raise BuildError(f"{program} failed:\n{done.stderr.strip()[-2000:]}")


def pyodide() -> Files:
    pin = PINS["npm"]["pyodide"]
    path = fetched("pyodide", pin, ["npm", "pack", f"pyodide@{pin['version']}"])
    with tarfile.open(path) as archive:
        return {
            member.name.removeprefix("package/"): file.read()
            for member in archive
            if (file := archive.extractfile(member))
        }


def wheel(name: str) -> Files:
    pin = PINS["pip"][name]
    command = [sys.executable, "-m", "pip", "download", f"{name}=={pin['version']}", "--no-deps"]
    command += ["--only-binary=:all:", f"--python-version={PINS['python']}"]
    command += [f"--platform={pin.get('platform', 'any')}"]
    with zipfile.ZipFile(fetched(name, pin, command)) as archive:
        return {
            file.filename: archive.read(file) for file in archive.infolist() if not file.is_dir()
        }


def fetched(name: str, pin: dict[str, str], command: list[str], cache: Path = CACHE) -> Path:
    """The one file that the command writes. Only a file with the pinned hash is kept."""
    kept = cache / f"{name}-{pin['version']}"
    if kept.exists() and _hash(kept) == pin["sha256"]:
        return kept
    cache.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=cache) as folder:
        run(*command, cwd=Path(folder))
        (download,) = Path(folder).iterdir()
        if (found := _hash(download)) != pin["sha256"]:
            raise BuildError(
                f"{name} {pin['version']} has the SHA-256 {found}, but pins.toml expects "
                f"{pin['sha256']}. Nothing was written."
            )
        return download.replace(kept)


def _hash(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()
