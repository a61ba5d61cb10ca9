"""What the page says when it cannot start, or cannot store anything."""

import shutil

import pytest

import cardcapture
from cardcapture.cli.folder import write_folder
from cardcapture.game import Discard
from cardcapture.website.site import PAGE, unbuilt_files
from hosting import hosted

browsing = pytest.importorskip("browsing", reason="Playwright is not installed")


def test_a_table_that_cannot_start_names_the_true_cause(desktop, tmp_path):
    def assert_says(address, words):
        page.goto(address)
        browsing.expect(page.get_by_role("alert")).to_contain_text(words)

    write_folder(tmp_path, unbuilt_files())
    page = desktop.context.new_page()
    assert_says((tmp_path / PAGE).as_uri(), "cannot be opened as a file")
    with hosted(tmp_path, {".js": "text/plain"}) as address:
        assert_says(address, "sends scripts as text/plain")
    shutil.rmtree(tmp_path / "lib")
    with hosted(tmp_path) as address:
        assert_says(address, "lacks files of its “lib” folder")
    page.add_init_script("delete Array.prototype.toReversed")
    assert_says(desktop.address, "too old for it. It needs Chrome 110, Firefox 121, Safari 16.4")


def test_a_missing_solver_is_named_in_a_players_words(desktop, tmp_path):
    write_folder(tmp_path, unbuilt_files())
    with hosted(tmp_path) as address:
        tab = browsing.Tab(desktop.context, address, [], touch=False).open("#play?seed=1")
        tab.press("Hint")
        tab.says(tab.advice, "solver.*Ask again")
        assert not any(word in tab.advice.inner_text() for word in ("http", ".js", "module"))


def test_the_table_is_played_where_storage_is_null(desktop):
    tab = browsing.Tab(desktop.context, desktop.address, desktop.errors, touch=False)
    for name in ("localStorage", "sessionStorage"):
        tab.page.add_init_script(f"Object.defineProperty(window, '{name}', {{ value: null }})")
    tab.open("#play?seed=1").says(tab.notice, "will not store the game")
    tab.draw()
    tab.reload().assert_shows(cardcapture.deal(1).play(Discard()))
    tab.open("#puzzles").says(tab.log, "0 of 100 solved")
