"""`teabot service`, and commands that look after an installed service."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.config import ConfigError
from bot.hosting import systemd
from bot.hosting.systemd import DATA, SETTINGS, Layout
from tests.bot.test_backups import fill
from tests.support import processes

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is only on Linux")


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Has the system's folders under tmp_path, and a user whose own data is the console's."""
    monkeypatch.setattr(systemd, "UNIT", tmp_path / "etc/teabot.service")
    monkeypatch.setattr(systemd, "DATA", tmp_path / "var/teabot")
    monkeypatch.setattr(systemd, "SETTINGS", tmp_path / "etc/teabot.env")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("SUDO_USER", raising=False)
    (tmp_path / "etc").mkdir()
    # The checkout and its Python may be closed to other users, which root's unit would refuse.
    reads = systemd.what_it_reads
    monkeypatch.setattr(
        systemd,
        "what_it_reads",
        lambda config: [
            each for each in reads(config) if each.is_file() or each.stat().st_mode & 4
        ],
    )
    processes.teabot(tmp_path, "console", TEABOT_DATA=tmp_path / "home/teabot")
    return tmp_path


def test_the_unit_in_the_repository_is_the_one_for_the_usual_layout():
    written = systemd.unit(Layout(DATA, SETTINGS), Path("/opt/teabot/bin/teabot"), [])
    assert (processes.ROOT / "deploy/teabot.service").read_text() == written


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="it needs systemd-analyze")
@pytest.mark.parametrize("as_root", [False, True])
async def test_systemd_accepts_the_unit_and_rates_it_under_3(
    machine, command, monkeypatch, as_root
):
    def analyze(*args):
        done = subprocess.run(["systemd-analyze", *args, unit], capture_output=True, text=True)
        assert done.returncode == 0 and str(unit) not in done.stderr, done.stderr
        return done.stdout

    monkeypatch.setattr("storage.disk.is_root", lambda: as_root)
    monkeypatch.setattr("storage.disk.user_name", lambda uid: "ann")
    (machine / ".env").write_text("DISCORD_TOKEN=a.b.c")
    said = await command("service", "--data", "100% tea")
    assert said.exit_code == 0 and ("useradd" in said.stdout) is as_root
    unit = machine / "teabot.service"
    analyze("verify")
    assert float(re.search(r"service: (\S+)", analyze("security", "--offline=true"))[1]) < 3
    assert Path(re.search("ExecStart=(\\S+)", unit.read_text())[1]).exists()

    shutil.copy(unit, systemd.UNIT)
    settings, user = (systemd.SETTINGS, "teabot") if as_root else (machine / ".env", "ann")
    assert systemd.installed() == (machine / "100% tea", settings, user)


@pytest.mark.parametrize("unit", ["none", "release 2's", "moved by its settings"])
async def test_a_bare_backup_or_doctor_finds_the_services_data(machine, command, unit):
    assert "home/teabot to" in (await command("backup", "mine")).stdout
    data = fill(machine / "elsewhere" if unit.startswith("moved") else systemd.DATA, 2)
    systemd.SETTINGS.write_text("TEABOT_ZONE=Oslo\n" + f"TEABOT_DATA={data}" * (unit[0] == "m"))
    if unit != "none":
        systemd.UNIT.write_text(
            f"[Service]\nExecStart=/opt/teabot/bin/teabot run\nEnvironmentFile={systemd.SETTINGS}\n"
            f"Environment=TEABOT_DATA={systemd.DATA}\n"
        )
    assert f"2 file(s) from {data} to copy" in (await command("backup", "copy")).stdout
    examined = (await command("doctor")).stdout
    assert "2 checked" in examined and "zone Europe/Oslo" in examined
    assert f"2 file(s) to {data}." in (await command("restore", "copy")).stdout
    assert [(await command("export", each)).exit_code for each in ("T1", "console")] == [0, 0]
    assert "1 checked" in (await command("doctor", "--data", "home/teabot")).stdout

    assert "setup" not in (await command("service")).stdout
    shutil.copy(machine / "teabot.service", systemd.UNIT)
    assert systemd.installed() == (data, systemd.SETTINGS, "teabot")


async def test_roots_settings_are_written_as_systemd_reads_them(machine, command, monkeypatch):
    monkeypatch.setattr("storage.disk.is_root", lambda: True)
    (machine / "my deck.toml").touch(0o600)
    (machine / ".env").write_text(
        "export DISCORD_TOKEN=a.b.c # ours\nTEABOT_DECK=my deck.toml\nTEABOT_DATA=tea", "utf-16"
    )
    with pytest.raises(ConfigError, match=r"could not read .*my deck"):
        await command("service")
    (machine / "my deck.toml").chmod(0o644)
    assert "mv teabot.env" in (await command("service")).stdout
    written = machine / "teabot.env"
    assert written.read_text() == f"DISCORD_TOKEN=a.b.c\nTEABOT_DECK='{machine}/my deck.toml'\n"
    assert written.stat().st_mode & 0o777 == 0o600
    assert f"--data {machine}/tea\n" in (machine / "teabot.service").read_text()


async def test_with_no_token_saved_it_leads_to_setup_and_it_replaces_only_its_own(
    machine, command, monkeypatch
):
    monkeypatch.setattr("storage.disk.is_root", lambda: False)
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    for _ in range(2):
        said = (await command("service")).stdout
        assert "teabot setup" in said and "systemctl" not in said
    (machine / "teabot.service").write_text("[Unit]")
    with pytest.raises(ConfigError, match="did not write it"):
        await command("service")
