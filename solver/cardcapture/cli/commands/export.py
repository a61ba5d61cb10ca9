"""`cardcapture export`."""

from pathlib import Path

import click

from cardcapture.cli.console import note
from cardcapture.cli.folder import is_the_users, write_folder
from cardcapture.errors import InputError
from cardcapture.website.site import site_files

_IGNORE = ".gitignore"
_KEEP_LIBRARY = "!/lib/"
_KEEP_BYTES = b"# A browser keeps the site offline only if every file is unaltered, line endings too.\n* -text\n"
_FOR_GIT = {
    _IGNORE: f"# Python's usual .gitignore leaves out lib/, which the site needs.\n{_KEEP_LIBRARY}\n".encode(),
    "lib/.gitattributes": _KEEP_BYTES,
    "static/.gitattributes": _KEEP_BYTES,
}


@click.command(
    epilog="""\b
Examples:
  cardcapture export site
  python -m http.server --directory site     try it at http://localhost:8000/"""
)
@click.argument("folder")
def export(folder: str) -> None:
    """Write the table as a static site, with the JavaScript library in FOLDER/lib.

    The site works from any static host, under any path, and offline once it has been opened. Exporting again updates
    it. No file is replaced or removed unless an earlier export wrote it, and it is unchanged.
    """
    if not folder:
        raise InputError("the folder's name is empty: give one, such as site")
    files = {name: text for name, text in _FOR_GIT.items() if not is_the_users(Path(folder), name)} | site_files()
    write_folder(Path(folder), files)
    note(f"Wrote the site to {folder}: {len(files)} files. Open it through a web server, and not as a file.")
    if _IGNORE not in files:
        note(f"Its {_IGNORE} is your own, and is left as it is. If git ignores lib/, add the line {_KEEP_LIBRARY}")
