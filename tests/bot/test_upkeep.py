"""`teabot setup`, `doctor`, `backup`, `restore` and `export --csv`."""

import asyncio
import csv
import io
import json
import re
import stat
import tomllib

import pytest
from yarl import URL

from bot.config import Config, ConfigError
from bot.hosting import backups, doctor, restoring, setup, spreadsheets
from bot.hosting.settings import load
from bot.slack import tokens
from bot.slack.manifest import manifest
from storage.errors import Owned, Unusable
from storage.ownership import Ownership, Share
from tests.support.discord_stand_in import APPLICATION, TOKEN
from tests.support.exported import export
from tests.support.processes import ROOT, teabot
from tests.support.slack_stand_in import APP_TOKEN, BOT_TOKEN
from tests.support.tour import lines


async def test_setup_checks_each_token_and_keeps_the_rest_of_the_file(
    tmp_path, slack_api, discord_api, monkeypatch, capsys
):
    env = tmp_path / ".env"
    old = f"# Ours\r\nSLACK_API_URL={slack_api.url}/api/\r\nSLACK_BOT_TOKEN=xoxb-old\r\n"
    env.write_bytes(old.encode("utf-16"))
    answers = ["y", APP_TOKEN, "xoxb-wrong", f" “{BOT_TOKEN}” ", APP_TOKEN, "y", TOKEN, ""]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(answers)))
    assert await asyncio.to_thread(setup.walk_through, load({}, env), env)

    said, saved = capsys.readouterr().out, load({}, env)
    for words in ("swapped?", "Slack rejected SLACK_BOT_TOKEN", f"id={APPLICATION}"):
        assert words in said
    link = URL(re.search(r"https://api\.slack\.com/apps\?\S+", said)[0]).query
    assert (link["new_app"], json.loads(link["manifest_json"])) == ("1", manifest())
    assert "not-a" not in said
    names = ("SLACK_BOT_TOKEN", "SLACK_APP_TOKEN", "DISCORD_TOKEN")
    assert list(map(saved.get, names)) == [BOT_TOKEN, APP_TOKEN, TOKEN]
    assert env.read_text().startswith("# Ours\n") and stat.S_IMODE(env.stat().st_mode) == 0o600


async def test_doctor_says_how_to_mend_what_it_finds(console, slack_api, discord_api, capsys):
    async def examine(**changes):
        config = Config(console.data, slack_api.settings | {"DISCORD_TOKEN": TOKEN} | changes)
        well = not await asyncio.to_thread(doctor.examine, config, console.data / ".env")
        return well, capsys.readouterr().out

    await console.play(ann="2C", bo="9C")
    well, said = await examine()
    assert well and "MEND" not in said and "1 checked" in said

    slack_api.scopes.remove("files:write")
    (console.data / "console/spoilt.db").write_bytes(b"crumbs" * 1000)
    well, said = await examine(DISCORD_TOKEN="long.since.reset", TEABOT_ZONE="Lundon")
    assert not well and said.count("MEND") == 4
    for words in ("Europe/London?", "files:write", "Reset Token", "spoilt.db", "teabot restore"):
        assert words in said


async def test_a_backup_taken_mid_round_is_restored_and_plays_on(console, tmp_path):
    await console.deal(ann="2C", bo="9C")
    assert backups.back_up(console.data, tmp_path / "copy") == (1, [])
    await console.say("ann", "cancel")
    await console.wait(600)
    with Ownership(console.data, [Share("console")]), pytest.raises(Owned):
        restoring.restore(tmp_path / "copy", console.data, None)

    await console.stop()
    done = teabot(tmp_path, "restore", "copy", "--server", "console")
    assert done.returncode == 0 and len(list(console.data.glob("replaced/*/console/*.db"))) == 1
    await console.start()
    await console.wait(0)
    assert console.club["rounds"][0]["loser"] == "ann"


async def test_a_corrupt_file_is_neither_backed_up_nor_restored(console, tmp_path):
    await console.say("ann", "fund pay 5")
    (console.data / "console/spoilt.db").write_bytes(b"crumbs" * 1000)
    copied, (trouble,) = backups.back_up(console.data, copy := tmp_path / "copy")
    assert copied == 1 and trouble.path.name == "spoilt.db"
    with pytest.raises(ConfigError, match="in use already"):
        backups.back_up(console.data, copy)

    (copy / "console/console.db").write_bytes(b"crumbs" * 1000)
    with pytest.raises(Unusable):
        restoring.restore(copy, console.data, None)
    assert console.club["fund"] == 500


async def test_no_cell_is_taken_for_a_formula_or_rounded(discord, tmp_path):
    await discord.say("ann", "settings currency KWD")
    await discord.play(ann="2C", bo="QH")
    await discord.say("ann", "fund pay 1.2")
    await discord.say("bo", "biscuits bought 3.005")
    document = discord.read(export)
    document["clubs"][0]["ledger"][0]["author"] = "＝cmd|' /C calc'!A0"

    files = spreadsheets.write(document, tmp_path / "sheets")
    assert all(each.read_bytes().startswith(b"\xef\xbb\xbf") for each in files)
    (round,), (paid, bought) = (
        list(csv.DictReader(each.read_text("utf-8-sig").splitlines())) for each in files
    )
    assert round["loser"] == f"user {discord.id('ann')}" and paid["author"].startswith("'＝")
    assert (round["raised_utc"], round["hash"][:7]) == ("2027-03-02 10:00:00", "sha256:")
    assert (paid["into_fund"], bought["amount"], bought["out_of_fund"]) == (
        "1.200",
        "3.005",
        "1.200",
    )


async def test_the_sheets_have_notes_shares_and_names_after_their_old_columns(slack, tmp_path):
    slack.slack.users["UBO"] = {"profile": {"display_name": "=Bo"}}
    await slack.play(ann="9C", bo="2C")
    notes = {"milk": "milk", "2 pints": "2 pints", "3/4": "'3/4", "007": "'007", "1e5": "'1e5"}
    notes |= {"1 March": "'1 March", "TRUE": "'TRUE", "=1+1": "'=1+1", "tea; @me": "tea;' @me"}
    for note in notes:
        await slack.say("bo", "fund")
        await slack.press("bo", "Note a purchase", {"amount": "1.50", "note": note})
    (round,), entries = (
        list(csv.DictReader(each.read_text("utf-8-sig").splitlines()))
        for each in spreadsheets.write(slack.read(export), tmp_path / "sheets")
    )
    old = "club entry made_utc author kind amount currency into_fund out_of_fund debtor reverses"
    assert list(entries[0])[:11] == old.split() and list(round)[11] == "hash"
    assert [each["note"] for each in entries] == list(notes.values())
    assert (round["loser"], round["loser_name"]) == ("UBO", "'=Bo")
    assert [entries[0][each] for each in ("author_name", "shares", "shares_names")] == [
        "'=Bo",
        "UANN 0.75; UBO 0.75",
        "ann 0.75;' =Bo 0.75",
    ]


async def test_the_ledgers_sheet_adds_up_to_what_was_spent_and_runs_with_the_tin(console, tmp_path):
    await lines(console, "bo: fund pay 5; bo: fund spend £2 tea; bo: fund spend £9 urn")
    await lines(console, "bo: fund undo; bo: fund spend £1 milk; bo: [It was a refund]")
    sheet = spreadsheets.write(console.read(export), tmp_path / "sheets")[1]
    rows = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))
    assert [each["in_fund"][0] for each in rows] == list("5303234")
    assert sum(float(each["spent"] or 0) for each in rows) == 1


def test_an_unknown_server_lists_those_there_are(tmp_path):
    teabot(tmp_path, "console", lines=["ann: /tea fund pay 5"])
    done = teabot(tmp_path, "export", "T123")
    assert done.returncode == 1 and done.stderr.endswith("There are: console.\n")
    assert teabot(tmp_path, "export", "console", "--csv", "out").returncode == 0
    assert "paid in,5.00,GBP" in (tmp_path / "out/ledger.csv").read_text("utf-8")


def test_a_host_over_http_is_never_given_the_manifest_for_socket_mode(tmp_path):
    refused = teabot(tmp_path, "manifest", SLACK_CLIENT_ID="1.2")
    assert refused.stdout == "" and "--url" in refused.stderr
    assert "--url" in tokens.lacking(["files:write"], over_http=True)


async def test_doctor_names_a_missing_scope_and_what_it_costs(tmp_path, slack_api):
    config = Config(tmp_path, slack_api.settings)
    assert "every scope" in await tokens.check(config, "SLACK_BOT_TOKEN")
    slack_api.scopes.remove("groups:read")
    assert "lacks groups:read, for saying hello" in await tokens.check(config, "SLACK_BOT_TOKEN")
    slack_api.scopes.remove("files:write")
    with pytest.raises(ConfigError, match="files:write, for pictures"):
        await tokens.check(config, "SLACK_BOT_TOKEN")


async def test_help_and_doctor_show_the_version_that_pyproject_gives(office, capsys):
    number = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert number != "1.0.0", "pip takes it for release 1 or 2"
    assert f"teabot {number}" in await office.say("ann", "help")
    doctor.examine(Config(office.data), office.data / ".env")
    assert f"version: teabot {number}" in capsys.readouterr().out
