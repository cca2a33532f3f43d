"""A backup is whole or says that it is not, and a restore leaves files that the service can use."""

import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from bot.config import Config, ConfigError
from bot.hosting import backups, doctor
from bot.hosting.restoring import restore
from storage import backup, contents
from storage.connection import open_db
from storage.errors import Busy
from storage.folder import Server
from tests.storage.test_formats import FIXTURES
from tests.support import mishaps
from tests.support.processes import teabot


def fill(folder, count, format=3):
    (folder / "slack").mkdir(parents=True)
    for number in range(count):
        shutil.copy(FIXTURES / f"format-{format}.db", folder / f"slack/T{number}.db")
    return folder


def restored_servers(data):
    return sorted(each.stem for each in data.glob("slack/*.db"))


@pytest.mark.parametrize("format", [2, 3])
def test_a_backup_that_was_cut_short_is_refused(tmp_path, format):
    def killed_half_way(files):
        yield from files[:3]
        raise KeyboardInterrupt

    data, copy, new = fill(tmp_path / "data", 6, format), tmp_path / "copy", tmp_path / "new"
    with pytest.raises(KeyboardInterrupt):
        backup.take(data, killed_half_way(backups.files_in(data)), copy)
    with pytest.raises(ConfigError, match="cut short"):
        restore(copy, new, None)
    assert not new.exists()
    assert restore(copy, new, "T1").files == 1 and restored_servers(new) == ["T1"]


def change_a_number(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE balances SET amount = 1")


@pytest.mark.parametrize(
    ("mishap", "words"),
    [
        (lambda copy: (copy / "slack/T1.db").unlink(), "lists 3 file.* holds 2.*: slack/T1.db\\."),
        (lambda copy: (copy / contents.NAME).unlink(), "cut short"),
        (lambda copy: (copy / contents.NAME).write_text(""), "lists 0 file"),
        (lambda copy: change_a_number(copy / "slack/T2.db"), "T2.db has changed"),
    ],
)
def test_a_backup_that_was_copied_badly_is_refused(tmp_path, mishap, words):
    backups.back_up(fill(tmp_path / "data", 3), copy := tmp_path / "copy")
    mishap(copy)
    with pytest.raises(ConfigError, match=words):
        restore(copy, tmp_path / "new", None)


def test_release_2s_backup_has_no_list_and_restores(tmp_path):
    assert restore(fill(tmp_path / "copy", 3, format=2), tmp_path / "new", None) == (3, 0, None, [])


@pytest.mark.skipif(not shutil.which("sha256sum"), reason="it needs sha256sum")
def test_a_locked_file_is_left_out_by_name_and_the_rest_are_copied(tmp_path, monkeypatch):
    monkeypatch.setattr("storage.connection._READERS_WAIT", 0)
    data, copy = fill(tmp_path / "data", 3), tmp_path / "copy"
    with closing(sqlite3.connect(data / "slack/T0.db")) as other_program:
        other_program.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        copied, (trouble,) = backups.back_up(data, copy)
    assert (copied, type(trouble)) == (2, Busy)
    subprocess.run(["sha256sum", "--check", "--strict", contents.NAME], cwd=copy, check=True)
    done = teabot(tmp_path, "restore", "copy", "--data", "new")
    assert done.returncode == 1 and restored_servers(tmp_path / "new") == ["T1", "T2"]
    assert "slack/T0.db was left out: another program has it locked" in done.stderr


def test_a_restore_can_be_undone_from_what_it_set_aside(tmp_path):
    backups.back_up(data := fill(tmp_path / "data", 2), tmp_path / "copy")
    set_aside = restore(tmp_path / "copy", data, None).set_aside
    assert restore(set_aside, data, None).files == 2


@mishaps.needs_root
def test_root_restores_files_that_the_service_can_open(tmp_path):
    data = fill(tmp_path / "data", 2)
    mishaps.give_away(data)
    assert f"from {data} to copy" in teabot(tmp_path, "backup", "copy").stdout
    shutil.rmtree(data / "slack")
    assert teabot(tmp_path, "restore", "copy").returncode == 0
    assert {each.owner() for each in data.rglob("*")} == {"nobody"}
    with mishaps.as_the_service():
        open_db(Server("slack", "T1").path(data)).close()


@mishaps.needs_root
def test_doctor_names_a_file_that_the_service_cannot_open(tmp_path):
    mishaps.give_away(data := fill(tmp_path / "data", 2))
    shutil.chown(data / "slack/T1.db", "root")
    said = doctor.examine(Config(data), tmp_path / ".env")["data folder"]
    assert "T1.db belongs to root, so nobody cannot use it. Run: sudo chown -R nobody: " in said
    with mishaps.as_the_service():
        faults = doctor.examine(Config(data), tmp_path / ".env")
    assert "1 of 2 cannot be used" in faults["server files"]
    assert "restore" not in faults["server files"]


def test_data_can_be_read_off_a_full_disk(tmp_path):
    path = fill(tmp_path / "data", 1) / "slack/T0.db"
    open_db(path).close()
    with mishaps.disk_full():
        backup.check(path)


def test_a_restore_that_is_cut_short_is_named_and_can_be_undone(tmp_path, monkeypatch):
    def killed_half_way(files, what):
        yield from files[:2]
        if what == "Restoring":
            raise KeyboardInterrupt

    backups.back_up(data := fill(tmp_path / "data", 4), tmp_path / "copy")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("bot.hosting.restoring.tracked", killed_half_way)
        restore(tmp_path / "copy", data, None)
    assert "has not finished" in doctor.examine(Config(data), tmp_path / ".env")["data folder"]
    assert restore(*(data / "replaced").iterdir(), data, None).files == 2
    assert doctor.examine(Config(data), tmp_path / ".env") == {}


@pytest.mark.parametrize(
    ("source", "words"), [("nope", "not a folder"), ("all", "backups in it: monday.")]
)
def test_what_is_no_backup_is_refused_by_name(tmp_path, source, words):
    backups.back_up(fill(tmp_path / "data", 1), tmp_path / "all/monday")
    with pytest.raises(ConfigError, match=words):
        restore(tmp_path / source, tmp_path / "data", None)
