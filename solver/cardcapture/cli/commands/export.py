"""`cardcapture export`."""

from pathlib import Path

import click

from cardcapture.cli.console import note
from cardcapture.cli.folder import write_folder
from cardcapture.errors import InputError
from cardcapture.website.site import site_files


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
    files = site_files()
    write_folder(Path(folder), files)
    note(f"Wrote the site to {folder}: {len(files)} files. Open it through a web server, and not as a file.")
