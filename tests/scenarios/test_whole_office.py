"""Every feature at once, in any order, through the whole bot and a real file."""

import asyncio
import json
import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from storage import timers
from tests.support.console_office import ConsoleOffice
from tests.support.kitty import COMMON, check_the_books

NAMES = ("ann", "bo", "cy", "di")
names, others = st.sampled_from(NAMES), st.sampled_from(NAMES[1:])
LINES = (
    "draw", "volunteer", "leave", "reveal", "sign", "annul", "fund", "fund pay 1", "fund pay 70",
    "fund undo", "fund settle @{}", "biscuits bought 4", "biscuits hand @{}", "away until friday",
    "me back", "propose rule No oat milk", "propose dealers-draw", "forfeit @{} round for peeking",
    "players object @{}", "players admit @{}", "party house 1", "race quick", "today",
    "fund spend £2 milk", "draw green tea", "chore crew bins @{} @ann", "chore draw bins",
    "chore draw notes", "chore remove bins", "away tomorrow", "wfh", "chore draw bins @{}",
)  # fmt: skip
ADMINS_LINES = (
    "players bar @{}", "players unbar @{}", "players remove @{}", "club split", "club merge",
    "annul", "cancel", "settings zone Tokyo", "settings window 30s", "fund", "biscuits hand @{}",
    "fund whip 1", "fund pay 1 @{}", "fund hand @{}", "settings holidays today",
)  # fmt: skip


# The way to a form from the home, and what is entered in it.
FORMS = (
    ("Kitty", "Note a purchase", {"amount": "2.40", "note": "milk"}),
    ("Kitty", "Pay into the tin", {"amount": "1"}),
    ("Kitty", "Settle up", "Someone paid me", {"player": "{other}"}),
    ("Kitty", "Biscuit duties", "Give the cost", {"amount": "3"}),
    ("Me", "Go away", {"last": "tomorrow"}),
    ("Me", "Office days", {"days": ["Mon"]}),
    ("Chores", "Start a chore", {"name": "post", "crew": ["{other}"], "days": "Wed", "time": "9"}),
    ("Club", "Settings", "Set up the club", {"zone": "Lima", "currency": "USD"}),
    ("Club", "Vote or propose", "Propose a forfeit", {"player": "{other}", "own": "sing"}),
    ("Club", "Players", "Change a player", {"player": "{other}", "change": "players admit"}),
)
TRIP = (
    "Tea's ready",
    "Thanks",
    "Nudge",
    "I'll make it",
    "Yes",
    "Add my cup",
    "Can't today",
    "Done",
    "Merge it",
)


def standings(stored, but):
    """What an erasure must leave as it was, for everyone else."""
    return [
        sorted(repr(each) for each in club[part] if each[key] not in but)
        for club in stored["clubs"]
        for part, key in [
            ("players", "id"),
            ("exemptions", "player"),
            ("jokers", "player"),
            ("duties", "holder"),
        ]
    ] + [
        (
            club["fund"],
            {who: each for who, each in club["balances"].items() if who not in {*but, COMMON}},
        )
        for club in stored["clubs"]
    ]


class WholeOffice(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.runner = tempfile.TemporaryDirectory(), asyncio.Runner()
        self.do, self.office = self.runner.run, ConsoleOffice(Path(self.folder.name))
        self.open_forms = []
        self.do(self.office.__aenter__())
        self.do(self.office.play(ann="2C", bo="QH", cy="9C", di="KC"))

    def teardown(self):
        self.do(self.office.__aexit__())
        self.runner.close()
        self.folder.cleanup()

    @rule(name=names, line=st.sampled_from(LINES), other=names)
    def type(self, name, line, other):
        assert "went wrong" not in self.do(self.office.say(name, line.format(other)))

    @rule(line=st.sampled_from(ADMINS_LINES), other=others)
    def administer(self, line, other):
        self.type("ann", line, other)

    @rule(crowd=st.lists(names, min_size=2, unique=True), seconds=st.sampled_from([0, 130]))
    def have_tea(self, crowd, seconds):
        for name in crowd:
            self.type(name, "draw", name)
        self.do(self.office.wait(seconds))

    @rule(name=names, which=st.integers(0, 30), choice=st.integers(0, 30))
    def press_any_button_on_show(self, name, which, choice):
        seen = [each for each in reversed(self.office.messages()) if each.to in (None, name)]
        controls = [(each, label) for each in seen for label in each.controls]
        on, label = controls[which % len(controls)] if controls else (None, None)
        if on:
            before, choices = self.office.dump(), list(on.controls[label][1]) or [None]
            reply = self.do(self.office.press(name, label, choices[choice % len(choices)], on=on))
            assert reply or self.office.form or self.office.dump() != before, (
                f"[{label}] did and said nothing"
            )
            assert "went wrong" not in reply and "don't recognise" not in reply, label

    @rule(name=names, way=st.sampled_from(FORMS), other=names)
    def open_a_form_from_the_home(self, name, way, other):
        *labels, entered = way
        self.type(name, "", name)
        for label in labels:
            if not self.office.reply or label not in self.office.reply.controls:
                return
            self.do(self.office.press(name, label, on=self.office.reply))
        filled = json.loads(json.dumps(entered).replace("{other}", other))
        self.open_forms.append((self.office.form, filled))

    @precondition(lambda self: self.open_forms)
    @rule()
    def send_the_form_that_has_been_open_longest(self):
        form, entered = self.open_forms.pop(0)
        said = self.do(self.office.send(form, **entered))
        assert said and "went wrong" not in said and "don't recognise" not in said, form.title

    @rule(name=names, label=st.sampled_from(TRIP))
    def see_the_tea_to_the_desk(self, name, label):
        if any(label in each.controls for each in self.office.shared()):
            assert "went wrong" not in self.do(self.office.press(name, label))

    @rule(seconds=st.sampled_from([20, 400, 86400, 15 * 86400]))
    def wait(self, seconds):
        self.do(self.office.wait(seconds))

    @rule(outage=st.sampled_from([0, 3600]))
    def restart(self, outage):
        self.do(self.office.restart(outage))

    @rule(name=others)
    def erase(self, name):
        self.do(self.office.say(name, "me erase"))
        before = self.office.export()
        self.do(self.office.press(name, "Erase my data"))
        after = self.office.export()
        # A vote that was waiting only for them now ends, and may change others' standing.
        passed = [
            sum(vote["status"] == "passed" for club in each["clubs"] for vote in club["votes"])
            for each in (before, after)
        ]
        if passed[0] == passed[1]:
            but = {name, *(f"former:{n}" for n in range(99))}
            assert standings(before, but) == standings(after, but)

    @invariant()
    def the_books_balance_and_nothing_waits_on_someone_who_cannot_act(self):
        stored = self.office.export()
        able = set(NAMES) - {each["id"] for each in stored["people"] if each["barred"]}
        for club in stored["clubs"]:
            check_the_books(club)
            for vote in (each for each in club["votes"] if each["status"] == "open"):
                assert {name for name, aye in vote["ballots"].items() if aye is None} <= able
                assert self.has_timer("vote", vote)
            for round in (each for each in club["other_rounds"] if each["status"] == "open"):
                assert set(round["players"]) <= able and self.has_timer("close", round)
        for game in (each for each in stored["games"] if each["ended_at"] is None):
            waited_on = {each["player"] for each in game["seats"] if not each["away"]}
            assert game["host"] in able and waited_on & set(NAMES) <= able
            assert self.has_timer("lobby", game) or self.has_timer("table", game)

    def has_timer(self, kind, subject):
        return self.office.read(lambda db: timers.find(db, kind, subject["id"]))


TestWholeOffice = WholeOffice.TestCase
TestWholeOffice.settings = settings(max_examples=25, stateful_step_count=40)
