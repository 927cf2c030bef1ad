"""Where each file goes. All but the entry points carry a hash, so two builds never share a name."""

import json
from dataclasses import replace
from hashlib import sha256

from icmkit.pages.site import PAGES, Build, folder_of, page_html
from static_site.downloads import ROOT, Files
from static_site.icons import chip

_STATIC = ROOT / "src/icmkit/pages/static"
_ICON_SIZES = (180, 192, 512)


def site_files(engine: Files, licences: bytes) -> Files:
    static = {path.name: path.read_bytes() for path in _STATIC.iterdir()}
    keeper = static.pop("service-worker.js")
    static |= {f"icon-{size}.png": chip(size) for size in _ICON_SIZES}
    folder = f"static-{_digest(static)}"
    files = {f"{folder}/{name}": content for name, content in static.items()}
    parts = {}
    for name, content in engine.items():
        part, ending = name.split(".")
        path = f"engine/{part}-{_digest({name: content})}.{ending}"
        files[path], parts[part] = content, (path, len(content))
    hashed = sorted(files)

    entries = {"manifest.webmanifest": _manifest(folder), "licences.txt": licences}
    build = Build("", folder, parts)
    build = replace(build, id=_digest(entries | _pages(build) | {"": keeper}))
    listing = {
        "id": build.id,
        "pages": [folder_of(name) for name in PAGES],
        "entries": list(entries),
        "hashed": hashed,
    }
    entries["service-worker.js"] = f"const BUILD = {json.dumps(listing)};\n\n".encode() + keeper
    return files | entries | _pages(build)


def _pages(build: Build) -> Files:
    return {f"{folder_of(name)}index.html": page_html(name, build).encode() for name in PAGES}


def _manifest(folder: str) -> bytes:
    icons = [
        {
            "src": f"{folder}/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in _ICON_SIZES
    ]
    manifest = {
        "name": "icmkit",
        "description": "What tournament poker chips are worth in money",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": "#0f3d2e",
        "background_color": "#f3f2ec",
        "icons": icons,
    }
    return json.dumps(manifest, indent=2).encode()


def _digest(files: Files) -> str:
    each = [name.encode() + sha256(content).digest() for name, content in sorted(files.items())]
    return sha256(b"".join(each)).hexdigest()[:12]
