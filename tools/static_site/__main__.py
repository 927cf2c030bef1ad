"""`make site`: writes site/ whole, or leaves it as it was."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

from static_site import downloads
from static_site.engine import engine_files
from static_site.layout import site_files
from static_site.licences import licences


def main() -> None:
    names = list(downloads.PINS["pip"])
    with ThreadPoolExecutor(4) as pool:
        wheels = dict(zip(names, pool.map(downloads.wheel, names), strict=True))
    files = site_files(engine_files(downloads.pyodide(), wheels), licences(wheels))

    site, draft = downloads.ROOT / "site", downloads.CACHE / "draft"
    shutil.rmtree(draft, ignore_errors=True)
    for name, content in files.items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_bytes(content)
    shutil.rmtree(site, ignore_errors=True)
    draft.rename(site)
    print(f"Wrote site/: {len(files)} files, {sum(map(len, files.values())) / 1e6:.1f} MB.")


try:
    main()
except downloads.BuildError as error:
    sys.exit(f"Error: {error}")
