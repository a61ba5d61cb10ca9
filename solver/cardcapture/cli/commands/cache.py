"""`cardcapture cache`."""

import click

from cardcapture import store
from cardcapture.api.text.style import columns
from cardcapture.cli.console import emit, emit_json
from cardcapture.cli.options import json_option
from cardcapture.formats.writing.printable import printable


@click.group(
    no_args_is_help=False,
    epilog="""\b
Examples:
  cardcapture cache stats
  cardcapture cache clear""",
)
def cache() -> None:
    """Locate, measure or clear the stored results.

    Set CARDCAPTURE_CACHE_DIR to keep them in another folder.
    """


@cache.command()
@json_option
def path(as_json: bool) -> None:
    """Print the path of the store's file."""
    if as_json:
        emit_json({"path": str(store.store_path())})
    else:
        emit(printable(str(store.store_path())))


@cache.command()
@json_option
def stats(as_json: bool) -> None:
    """Count what is stored."""
    found = store.stats()
    set_aside = [str(damaged) for damaged in found.set_aside]
    if as_json:
        counts = {"results": found.results, "chunks": found.chunks, "bytes": found.size}
        emit_json({"path": str(found.path), **counts, "set_aside": set_aside})
        return
    rows = [
        ("Path", printable(str(found.path))),
        ("Results", f"{found.results:,}"),
        ("Survey chunks", f"{found.chunks:,}"),
        ("Size", f"{found.size / 2**20:,.1f} MiB"),
        *(("Damaged, set aside", printable(damaged)) for damaged in set_aside),
    ]
    emit("\n".join(columns(rows)))


@cache.command()
def clear() -> None:
    """Forget every stored result. Compiled code is kept."""
    store.clear()
    emit("The stored results are cleared.")
