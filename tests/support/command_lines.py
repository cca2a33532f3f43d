"""An office that types generated command lines and presses real, forged and garbled controls.

Nothing may fail, a refusal may change nothing, and a name in free text may ping nobody.
"""

import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

from bot.chat.controls import seal
from bot.core.metrics import REQUESTS
from bot.framework.gate import PARTS
from bot.framework.registry import COMMANDS, PRESSES
from storage.folder import Server
from tests.support.office import NoSuchForm

PLAYERS = ("ann", "bo", "cy", "di")
BYSTANDER = "zed"
NOISE = (
    "0", "-1", "1e9", "nan", "9" * 30, "1,234", "٣", "²", "½", "３", "💥", "é" * 300, "\0", "24:00",
    "\u202e", "\u200b", "\n", "“", "'", '"', "`", "*", "_", "~", "\\", "%s", "{0}", "=1+1", "../..",
    ":", "=", "@", "#", "<", "&amp;", "<@", "<@|>", "@everyone", "@here", "<!channel>", "<@&1>",
    "#tea", "https://example.com", "'); DROP TABLE rounds;--", "for", "to", "off", "İ", "ß", "茶",
)  # fmt: skip
FREE_TEXT = (f"tea for @{BYSTANDER}", "@everyone <!channel>", "**bold** `code`", "none", "milk")
# What people might give, by the option's name or by the command's.
LIKELY = {
    "wait": ("30s", "2m", "1,5m", "1:30", "3h"),
    "timer": ("10s", "1m", "1d"),
    "amount": ("5", "3,50", "£3.50", "50p", "75", "€2", "0.001"),
    "order": FREE_TEXT,
    "text": FREE_TEXT,
    "reason": tuple(f"for {each}" for each in FREE_TEXT),
    "penalty": ("round", "biscuits", "exemption", "sing"),
    "pack": ("piquet", "double", "from q, 1 deck, 8 jokers", "from 1"),
    "command": ("draw", "fund pay", "dance", "dealer"),
    "drink": ("coffee", "green tea", "5mn", *FREE_TEXT[1:]),
    "name": ("bins", "Bins", "stand up", "bins monday 9:30", *FREE_TEXT[1:]),
    "period": ("week", "last month", "February", "2027"),
    "when": ("tomorrow", "next week", "10-14", "off"),
    "me": ("on", "off", "mon-thu", "until 3 June", "31/2", "tomorrow"),
    "propose switch": ("on", "off", "both", "7 june", "admitted"),
    "settings": (
        "on", "off", "Tokyo", "UTC+14", "45s", "mon-fri 9-5", "daily 10:30", "JPY", "KWD", "de_DE",
        "20", "here", "all",
    ),
}  # fmt: skip
ARGUMENTS = (
    "0", "1", "2", "3", "999", "9" * 15, "yes", "no", "on", "h", "away", "tea", "cards", "draw.1",
    "peek.0.1", "aim.1.2.3", "aim.99", "known", "known.8", "match.1", "match.1.99.0", "run.1.9.1.8",
    "ready.1", "swap.1.0.0.4.0", "pooper.1.0.7", "timer=15", "house=fewer", "", "-1", "é", "x" * 70,
)  # fmt: skip


def command_line(rng):
    command = COMMANDS["draw"] if rng.random() < 0.15 else rng.choice(list(COMMANDS.values()))
    words = [rng.choice([command.name, *filter(None, command.aliases)])]
    for option in command.options:
        if rng.random() < (0.95 if option.required else 0.5):
            words.append(rng.choice(_likely(command, option)))
    while rng.random() < 0.3:
        at, other = rng.randrange(len(words)), rng.choice(NOISE)
        words[at] = rng.choice(
            [words[at].upper(), words[at][1:], other, f"{words[at]} {other}", words[at] + other]
        )
    return rng.choice([" ", "  "]).join(words)


def _likely(command, option):
    if option.shape in ("person", "people"):
        return [f"@{name}" for name in PLAYERS]
    if option.shape == "number":
        return [f"{option.name} {number}" for number in (1, 2, 3, 54)]
    if option.shape == "flag":
        return [option.name]
    return (
        [each for each in option.choices if each not in PARTS or command.name != "settings"]
        or LIKELY.get(option.name)
        or LIKELY[command.name]
    )


def forged_control(rng, server):
    """Anyone can work out the checksum, so most of these have a good one."""
    verb = rng.choice(list(PRESSES))
    count = max(0, len(PRESSES[verb].parameters) + rng.choice([0, 0, 0, -1, 1]))
    arguments = [rng.choice(ARGUMENTS[: 4 if rng.random() < 0.6 else None]) for _ in range(count)]
    action = ":".join([verb, *arguments])
    elsewhere = Server(server.platform, "ELSEWHERE")
    return rng.choice([*[seal(server, action)] * 7, seal(elsewhere, action), action, "~"])


class Barrage:
    def __init__(self, office, seed):
        self.office, self.rng, self.tally = office, Random(seed), Counter()

    async def run(self, lines):
        """Returns how many lines and presses were made, and how many of them were refused."""
        office, rng = self.office, self.rng
        await office.play(**dict.fromkeys(PLAYERS))
        with closing(sqlite3.connect(office.server.path(office.data))) as self._watcher:
            while self.tally["lines"] < lines:
                user, roll = rng.choice(PLAYERS), rng.random()
                if roll < 0.02:
                    await office.wait(rng.choice([10, 130, 130, 90000]))
                elif roll < 0.2:
                    await self._do("presses", user, office.press_id, *self._control(user))
                else:
                    await self._do("lines", user, office.say, command_line(rng))
                if self.tally["lines"] % 50 == 49:
                    for name in PLAYERS:
                        await office.say("ann", f"players unbar @{name}")
        assert [each.text for each in office.shared() if BYSTANDER in each.pings] == []
        return self.tally

    def _control(self, user):
        rng, office = self.rng, self.office
        near = [each for each in office.messages()[-30:] if each.to in (None, user)]
        seen = rng.choice([each for each in near if each.controls] or office.shared()[-1:])
        if not seen.controls or rng.random() < 0.4:
            return seen, forged_control(rng, office.server), rng.choice([None, None, "1", "tea"])
        id, choices = rng.choice(list(seen.controls.values()))
        return seen, id, rng.choice(list(choices.values())) if choices else None

    async def _do(self, kind, user, deed, *args):
        await self.office.wait(0.1)
        before = self._counts()
        try:
            reply = await deed(user, *args)
        except NoSuchForm:
            return
        changes, done, refused = (a - b for a, b in zip(self._counts(), before, strict=True))
        assert done + refused == 1, f"it failed: {args!r} got {reply!r}"
        assert not refused or (reply and not changes), f"a silent or unclean refusal: {args!r}"
        self.tally.update({kind: 1, "refused": int(refused)})

    def _counts(self):
        """The file's version goes up with each commit that changes it."""
        outcomes = Counter()
        for sample in REQUESTS.collect()[0].samples:
            outcomes[sample.labels["outcome"]] += sample.value * sample.name.endswith("_total")
        version = self._watcher.execute("PRAGMA data_version").fetchone()[0]
        return version, outcomes["done"], outcomes["refused"]
