"""`cardcapture serve`."""

import threading

import click

from cardcapture.cli.console import emit, note
from cardcapture.errors import InputError

_USUAL_PORT = 8054


@click.command(
    epilog="""\b
Examples:
  cardcapture serve
  cardcapture serve --port 0 --no-browser
  cardcapture serve --host 0.0.0.0           for a phone on the same network"""
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    help=f"0 picks a free one.  [default: {_USUAL_PORT}, or a free one if that cannot be had]",
)
@click.option("--host", default="127.0.0.1", show_default=True, metavar="ADDRESS", help="Where to listen.")
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
def serve(port: int | None, host: str, no_browser: bool) -> None:
    """Open the table in a browser: watch an optimal line, play with hints, or mirror a real pack.

    It serves the files that `export` writes, and nothing else. It prints its address and runs until Ctrl-C.
    """
    import webbrowser

    from cardcapture.website.server import TableServer

    try:
        server = TableServer(host, _USUAL_PORT if port is None else port)
    except InputError:
        if port is not None:
            raise
        server = TableServer(host, 0)  # the usual port may be in use, or reserved by the system, as on Windows
    emit(server.address)
    note("The table is open at that address. Ctrl-C closes it.")
    if not no_browser:
        # A browser that runs in the terminal does not return until it is closed.
        threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    with server:
        server.start_building()
        server.serve_forever()
