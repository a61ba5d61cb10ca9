"""The table as a static site: the page, and the library under `lib/`."""

from collections.abc import Mapping
from pathlib import Path

STATIC = Path(__file__).with_name("static")

#: Contents, by paths with forward slashes.
Files = dict[str, bytes]


def site_files(library: Mapping[str, bytes]) -> Files:
    """Every file of the site, given those of the library."""
    paths = (path for path in sorted(STATIC.rglob("*")) if path.is_file())
    files = {f"static/{path.relative_to(STATIC).as_posix()}": path.read_bytes() for path in paths}
    files |= {f"lib/{name}": content for name, content in library.items()}
    files["index.html"] = files.pop("static/index.html")
    return files
