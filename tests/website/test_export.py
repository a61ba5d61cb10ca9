"""`export`, and its care of the files that it finds."""

import hashlib
import shutil
import subprocess

import pytest

from cardcapture.cli import folder
from cardcapture.cli.folder import RECORD, write_folder
from cardcapture.errors import InputError
from commands import assert_refused, cli

FIRST = {"index.html": b"1", "lib/old/gone.js": b"1", "lib/kept.js": b"1"}
SECOND = {"index.html": b"2", "lib/kept.js": b"2", "lib/new.js": b"2"}


def contents(root):
    paths = (path for path in root.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def test_export_writes_the_page_and_the_library_beside_the_users_files(tmp_path):
    (tmp_path / "CNAME").write_text("mine")
    assert cli("export", tmp_path).status == 0
    assert {"CNAME", "index.html", "lib/index.js", "static/js/main.js"} <= contents(tmp_path).keys()
    assert_refused(cli("export", tmp_path / "CNAME"), "is a file")
    assert_refused(cli("export", tmp_path / "CNAME" / "site"), "cannot make the folder")
    assert_refused(cli("export", ""), "empty")


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_a_site_survives_pythons_gitignore_and_a_clone_with_windows_line_endings(tmp_path):
    def git(*arguments):
        settings = ("-c", "core.autocrlf=true", "-c", "user.name=Test", "-c", "user.email=test@example.com")
        subprocess.run(["git", *settings, *arguments], cwd=tmp_path / "first", check=True, capture_output=True)

    first = tmp_path / "first" / "docs"
    assert cli("export", first).status == 0
    (tmp_path / "first" / ".gitignore").write_text("build/\nlib/\n")
    for command in (["init"], ["add", "."], ["commit", "-m", "Publish"], ["clone", ".", "../clone"]):
        git(*command)
    exported, cloned = contents(first), contents(clone := tmp_path / "clone" / "docs")
    assert cloned.keys() == exported.keys()
    assert {name for name in cloned if cloned[name] != exported[name]} == {".gitignore", "index.html", "sw.js"}
    assert cli("export", clone).status == 0
    assert contents(clone) == exported


def test_the_users_own_gitignore_is_left_with_a_note(tmp_path):
    (tmp_path / ".gitignore").write_text("lib/\n")
    run = cli("export", tmp_path)
    assert (run.status, (tmp_path / ".gitignore").read_text()) == (0, "lib/\n")
    assert "!/lib/" in run.err


def test_a_new_export_replaces_and_removes_only_its_own_files(tmp_path):
    write_folder(tmp_path, FIRST | {"edited.js": b"1"})
    mine = {"lib/mine.js": b"mine", "edited.js": b"mine"}
    for name, content in mine.items():
        (tmp_path / name).write_bytes(content)
    write_folder(tmp_path, SECOND)
    assert contents(tmp_path) == SECOND | mine
    assert not (tmp_path / "lib" / "old").exists()


@pytest.mark.parametrize("name", ["index.html", "lib/new.js", RECORD])
def test_nothing_is_written_over_a_file_that_the_user_made_or_changed(tmp_path, name):
    write_folder(tmp_path, FIRST)
    (tmp_path / name).write_bytes(b"mine")
    before = contents(tmp_path)
    with pytest.raises(InputError, match=f"has {name}, which export did not write"):
        write_folder(tmp_path, SECOND)
    assert (contents(tmp_path), (tmp_path / name).read_bytes()) == (before, b"mine")


def test_a_file_in_place_of_a_folder_is_named(tmp_path):
    (tmp_path / "lib").write_bytes(b"mine")
    with pytest.raises(InputError, match="has lib, which"):
        write_folder(tmp_path, FIRST)


def test_the_users_own_copy_of_a_file_stays_theirs(tmp_path):
    (tmp_path / "same.txt").write_bytes(b"1")
    write_folder(tmp_path, {"same.txt": b"1"})
    write_folder(tmp_path, {})
    assert contents(tmp_path) == {"same.txt": b"1"}


def test_a_record_cannot_name_a_file_outside_its_folder(tmp_path):
    write_folder(site := tmp_path / "site", FIRST)
    (tmp_path / "outside").write_bytes(b"mine")
    with (site / RECORD).open("a") as record:
        record.write(f"{hashlib.sha256(b'mine').hexdigest()}  ../outside\n")
    write_folder(site, SECOND)
    assert (tmp_path / "outside").exists()


def test_an_export_that_was_cut_short_is_finished_by_the_next(tmp_path, monkeypatch):
    def write_file(name, content, write=folder.write_file):
        if name.endswith("new.js") and content == b"2":
            raise KeyboardInterrupt
        write(name, content)

    write_folder(tmp_path, FIRST)
    monkeypatch.setattr(folder, "write_file", write_file)
    with pytest.raises(KeyboardInterrupt):
        write_folder(tmp_path, SECOND)
    third = dict.fromkeys(SECOND, b"3")
    write_folder(tmp_path, third)
    assert contents(tmp_path) == third
