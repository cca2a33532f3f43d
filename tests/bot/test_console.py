"""The console's and the export's contracts, through the real command."""

import io
import json
from pathlib import Path

import pytest

from bot.config import Config
from bot.hosting import console
from tests.support.processes import teabot

ROUND = [
    "clock 2027-05-18T09:00:00Z",
    "ann: /tea draw",
    "bo: [Pick a card]",
    "bo: [Drink] = Coffee",
    "cy: +🍵",
    "di: +🍵",
    "di: -🍵",
    "wait 2m",
]


def play(folder, lines, *args):
    """What each line printed, and the finished process."""
    done = teabot(folder, "console", "--json", "--seed", 1, *args, lines=lines)
    said = [[]]
    for each in map(json.loads, done.stdout.splitlines()):
        if "done" in each:
            assert each == {"done": len(said)}
            said.append([])
        else:
            assert "form" in each or list(each) == [
                "id",
                "to",
                "thread",
                "text",
                "buttons",
                "menus",
                "forms",
                "picture",
                "primary",
            ]
            said[-1].append(each)
    assert said.pop() == [] and len(said) == len(lines)
    return said, done


def export(folder, *args):
    return json.loads(teabot(folder, "export", "console", *args).stdout)


def test_a_round_is_printed_line_by_line_exported_and_verified(tmp_path):
    said, done = play(tmp_path, ROUND, "--data", "elsewhere")
    assert (done.returncode, done.stderr, said[0]) == (0, "", [])
    receipt, live = said[1]
    assert (receipt["to"], live["to"], live["thread"]) == ("ann", None, None)
    assert live["buttons"] == ["Pick a card", "More"]
    assert {"Leave", "Volunteer", "Reveal"} < set(receipt["buttons"])
    assert live["menus"] == {"Drink": ["Tea", "Coffee"]}
    (edit,) = said[6]
    assert edit["id"] == live["id"] and "In: @ann, @bo, @cy" in edit["text"]

    stored = export(tmp_path, "--data", "elsewhere")
    (round,) = stored["clubs"][0]["rounds"]
    assert (stored["format"], stored["games"]) == (1, [])
    assert round.items() >= {
        "number": 1,
        "raised_at": "2027-05-18T09:00:00Z",
        "turned_at": "2027-05-18T09:02:00Z",
        "players": ["ann", "bo", "cy"],
        "dealers": [],
    }.items()  # fmt: skip
    order, result, *_ = said[7]
    assert order["to"] == round["loser"] and "☐ 1 × Coffee: @bo" in order["text"]
    assert result["text"].startswith(f"🍵 @{round['loser']} makes the tea,")
    assert Path(result["picture"]).read_bytes()[1:4] == b"PNG"

    proof = teabot(tmp_path, "verify", round["secret"], round["hash"])
    fan = proof.stdout.partition("The fan:")[2].split()
    picked = {each["player"]: fan[2 * each["position"] - 1] for each in round["entrants"]}
    assert proof.returncode == 0 and picked == round["draws"][0]
    assert teabot(tmp_path, "verify", round["secret"], "0" * 64).returncode == 1
    again = teabot(tmp_path, "console", "--json", "--seed", 1, "--data", "again", lines=ROUND)
    assert again.stdout.replace("/again/", "/elsewhere/") == done.stdout


def test_a_second_run_carries_on_with_the_clock_the_admin_and_the_buttons(tmp_path):
    first, _ = play(tmp_path, ["ann: /tea draw", "wait 30s"])
    assert "00:02:00" in first[0][1]["text"]
    lines = ["bo: /tea cancel", "bo: [pick a CARD]", "wait 89s", "wait 1s", "wait 1d"]
    said, _ = play(tmp_path, lines)
    assert "Only a server admin" in said[0][0]["text"] and said[1][1]["id"] == first[0][1]["id"]
    assert said[2] == [] and "makes the tea" in said[3][1]["text"]
    assert any("whiteboard is still blank" in each["text"] for each in said[4])
    assert export(tmp_path)["clubs"][0]["rounds"][0]["turned_at"] == "2000-01-01T00:02:00Z"


def test_a_bad_line_is_numbered_and_the_rest_still_run(tmp_path):
    lines = [
        "hello",
        "ann: hello",
        "wait soon",
        "clock noon",
        "",
        "ann: ／ＴＥＡ *Fund* PAY ３，５０!",
    ]
    said, done = play(tmp_path, lines)
    assert done.returncode == 2 and "£3.50" in said[5][-1]["text"]
    assert [each[:7] for each in done.stderr.splitlines()] == [f"line {n}:" for n in (1, 2, 3, 4)]


@pytest.mark.parametrize(("encoding", "status"), [("utf-8-sig", 0), ("utf-16", 0), ("cp1251", 2)])
async def test_piped_lines_are_unicode_or_refused(tmp_path, monkeypatch, capsys, encoding, status):
    script = "ann: /tea drink чай\r\nann: /tea fund pay 5\r\n".encode(encoding)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(script))))
    assert await console.run(Config(tmp_path), 1, as_json=False) == status
    said, complaint = capsys.readouterr()
    assert "£5.00" in said and ("чай" in said) == (status == 0)
    assert complaint == "line 1: This is not Unicode text, so save it as UTF-8.\n" * bool(status)


def test_a_table_game_has_a_thread_deleted_messages_and_no_disabled_controls(tmp_path):
    shouts = [f"{name}: [IT'S TEA TIME!]" for name in ("ann", "bo")]
    lines = ["ann: /tea race quick", "bo: [Join]", "ann: [Start]", *shouts, "bo: [Draw one]"]
    said, _ = play(tmp_path, [*lines, "ann: /tea party", "wait 2m"])
    lobby, notice = said[0][1], said[2][-2]
    assert notice["thread"] == lobby["id"] and notice["buttons"] == ["IT'S TEA TIME!"]
    assert notice | {"text": "", "buttons": [], "primary": []} in said[4]
    (panel,) = (each for each in said[5] if each["to"] == "bo")
    assert "Refresh" in panel["buttons"] and not any("(" in each for each in panel["buttons"])
    contract = ("game", "status", "ended_by", "scores")
    assert [[each[field] for field in contract] for each in export(tmp_path)["games"]] == [
        ["race", "finished", "idle", {"ann": 0, "bo": 0}],
        ["party", "waiting", None, {}],
    ]


def test_with_no_tokens_it_says_how_to_connect_and_opens_the_console(tmp_path):
    done = teabot(tmp_path, lines=["ann: /tea help"])
    assert "teabot setup" in done.stderr and "settles who makes the tea" in done.stdout


def test_a_form_is_opened_described_and_sent(tmp_path):
    lines = [
        "bo: /tea",
        "bo: [Kitty]",
        "bo: [Note a purchase]",
        'bo: [Note a purchase] = {"cost": "1.45"}',
        "bo: [Note a purchase] = 1.45",
        'bo: [Note a purchase] = {"amount": "lots", "note": "milk"}',
        'bo: [Note a purchase] = {"amount": 1.45}',
        "bo: [Home]",
        "bo: [Me]",
        "bo: [Set my usual] = {cocoa}",
        "bo: [Office days]",
        "bo: /tea chore",
        'bo: [Start a chore] = {"name": "bins", "crew": ["Ann", "@bo"], "time": null}',
    ]
    said, done = play(tmp_path, lines)
    assert done.returncode == 0 and said[0][0]["primary"] == ["A round of tea"]
    amount = {"name": "amount", "label": "What did it cost?", "kind": "amount"}
    note = {"name": "note", "label": "What was it?", "kind": "text"}
    fields = [each | {"value": None, "choices": []} for each in (amount, note)]
    (form,) = said[2]
    assert form | {"fields": form["fields"][:2]} == {
        "form": "Note a purchase",
        "to": "bo",
        "fields": fields,
    }
    assert all("any of: amount, note" in each[0]["text"] for each in said[3:5])
    assert "What did it cost? – “lots”" in said[5][0]["text"]
    assert "Entry 1, for “milk”: @bo spent £1.45" in said[6][0]["text"]
    assert "Your usual: {cocoa}" in said[9][0]["text"]
    (days,) = said[10][0]["fields"]
    assert (days["kind"], days["value"]) == ("choices", days["choices"][:5])
    assert "“bins”: @ann, @bo" in said[12][0]["text"]
