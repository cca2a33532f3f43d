"""`/tea propose`: packs, switches and free-text rules."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.chat.message import Message, Text
from bot.commands import voting
from bot.commands.open_round import refresh_open_round
from bot.framework import options
from bot.framework.context import Context
from bot.framework.registry import command
from bot.reading.packs import named_pack, read_pack, spell_pack
from bot.reading.words import fold, quoted
from games.refusal import Ambiguous, BadInput, NotAllowed, NothingToDo
from games.tea_game.cards import PACKS
from games.tea_game.rules import Rules
from storage import clubs
from storage.clubs import HouseRule
from storage.votes import Vote

LONGEST_RULE = 300
MOST_RULES = 100


class Switch(NamedTuple):
    field: str
    # What each setting means, the usual one first.
    meanings: dict[str, str]
    also: dict[str, str]


SWITCHES = {
    "red-queens": Switch(
        "red_queens",
        {
            "hearts": "only the Queen of Hearts buys biscuits",
            "both": "both red Queens buy biscuits",
        },
        {"on": "both", "off": "hearts"},
    ),
    "norway": Switch(
        "norway",
        {
            "17 May": "Norwegian Independence Day is 17 May",
            "7 June": "Norwegian Independence Day is 7 June",
            "both": "Norwegian Independence Day is both 17 May and 7 June",
        },
        {"17 may": "17 May", "may 17": "17 May", "7 june": "7 June", "june 7": "7 June"},
    ),
    "guests": Switch(
        "guests",
        {"welcome": "guests are welcome", "admitted": "every guest is admitted by a vote first"},
        {"admit": "admitted", "vote": "admitted"},
    ),
    "whiteboard": Switch(
        "whiteboard",
        {"on": "losers sign the whiteboard", "off": "nobody need sign the whiteboard"},
        {},
    ),
    "dealers-draw": Switch(
        "dealers_draw",
        {"off": "dealers draw no card", "on": "dealers draw too, and can lose"},
        {"too": "on"},
    ),
}
_SPELLINGS = {name.replace("-", gap): name for name in SWITCHES for gap in (" ", "_", "", "-")}
_NO_GUESTS = options.flag("officials_only", "Add officials-only if it does not affect guests.")


@command(
    "propose rule",
    "Propose a rule in your own words. It needs every voter.",
    _NO_GUESTS,
    options.words("text", "The text is the rule itself.", LONGEST_RULE, required=True),
    permission="official",
    aliases=("propose",),
)
def propose_rule(ctx: Context, *, text: str, officials_only: bool = False) -> Message:
    # As free text, these would pass and then not be enforced.
    plain = fold(text)
    if named_pack(plain):
        return propose_pack(ctx, pack=plain)
    for spelling, name in _SPELLINGS.items():
        value = plain.replace(spelling, "", 1).strip()
        if spelling in plain and (not value or _setting(name, value)):
            return propose_switch(ctx, name=name, value=value, officials_only=officials_only)
    if len(clubs.rules_in_force(ctx.db, ctx.club.id)) >= MOST_RULES:
        raise NotAllowed(f"The club has {MOST_RULES} rules, which is the limit. Repeal one first.")
    return _put(ctx, voting.motion_by(ctx, "rule", value=text), officials_only)


@command(
    "propose switch",
    "Propose changing a rule that the bot enforces. It needs every voter.",
    options.choice(
        "name",
        f"The switches are {', '.join(SWITCHES)}.",
        list(SWITCHES),
        _SPELLINGS,
        required=True,
    ),
    _NO_GUESTS,
    options.words(
        "value",
        "The value is its new setting, like on or off.",
        takes="loose",
        suggest=lambda _, given: list(SWITCHES[given["name"]].meanings) if "name" in given else [],
    ),
    permission="official",
)
def propose_switch(
    ctx: Context, *, name: str, value: str = "", officials_only: bool = False
) -> Message:
    switch = SWITCHES[name]
    others = [each for each in switch.meanings if each != getattr(ctx.club.rules, switch.field)]
    if not value and len(others) > 1:
        raise Ambiguous(f"To what? {name} can be {' or '.join(others)}.")
    if (setting := _setting(name, value) if value else others[0]) is None:
        raise BadInput(f"{quoted(value)} won't do. {name} can be {' or '.join(switch.meanings)}.")
    if setting not in others:
        raise NothingToDo(f"That's the rule already: {switch.meanings[setting]}.")
    return _put(ctx, voting.motion_by(ctx, "switch", value=f"{name} {setting}"), officials_only)


@command(
    "propose pack",
    "Propose another pack. It needs every voter.",
    options.words(
        "pack",
        "It is standard, no-jokers, piquet, double, or like: from 7, 2 decks, 4 jokers.",
        required=True,
        suggest=lambda typed, _: [name for name in PACKS if fold(typed) in name],
    ),
    permission="official",
)
def propose_pack(ctx: Context, *, pack: str) -> Message:
    if (wanted := read_pack(pack)) == ctx.club.rules.pack:
        raise NothingToDo("That's the pack in use.")
    return _put(ctx, voting.motion_by(ctx, "pack", value=spell_pack(wanted)), officials_only=True)


@command(
    "propose repeal",
    "Propose repealing one of the club's own rules. It needs every voter.",
    options.number("rule", "The rule is its number in /tea rules.", 1, 10**9, required=True),
    _NO_GUESTS,
    permission="official",
    aliases=("repeal",),
)
def propose_repeal(ctx: Context, *, rule: int, officials_only: bool = False) -> Message:
    vote = voting.motion_by(ctx, "repeal", target=rule, value=_in_force(ctx, rule).text)
    return _put(ctx, vote, officials_only)


def _setting(name: str, value: str) -> str | None:
    switch = SWITCHES[name]
    return fold(value) if fold(value) in switch.meanings else switch.also.get(fold(value))


def _put(ctx: Context, vote: Vote, officials_only: bool) -> Message:
    return voting.put(ctx, vote, voting.electorate(ctx, with_guests=not officials_only))


def _in_force(ctx: Context, number: int | None) -> HouseRule:
    for rule in clubs.rules_in_force(ctx.db, ctx.club.id):
        if rule.id == number:
            return rule
    raise NothingToDo(f"The club has no rule {number}. `/tea rules` lists them.")


def _meaning(vote: Vote) -> str:
    name, setting = vote.value.split(" ", 1)
    return SWITCHES[name].meanings[setting]


def _adopt_rule(ctx: Context, vote: Vote) -> Text:
    rule = clubs.HOUSE_RULES.add(ctx.db, HouseRule(0, vote.club, vote.value, ctx.now))
    return f"📜 Rule {rule.id} is in force: “{rule.text}”"


def _repeal_rule(ctx: Context, vote: Vote) -> Text:
    rule = _in_force(ctx, vote.target)
    clubs.HOUSE_RULES.save(ctx.db, replace(rule, repealed_at=ctx.now))
    return f"📜 Rule {rule.id} is repealed."


def _throw_switch(ctx: Context, vote: Vote) -> Text:
    name, setting = vote.value.split(" ", 1)
    changed = msgspec.to_builtins(ctx.club.rules) | {SWITCHES[name].field: setting}
    ctx.club.rules = msgspec.convert(changed, Rules)
    ctx.save_club()
    refresh_open_round(ctx)
    return f"📜 From now on, {_meaning(vote)}."


def _change_pack(ctx: Context, vote: Vote) -> Text:
    ctx.club.rules = replace(ctx.club.rules, pack=read_pack(vote.value))
    ctx.save_club()
    return f"📜 From the next round, the pack is: {vote.value} ({ctx.club.rules.pack.size} cards)."


voting.MOTIONS |= {
    "rule": voting.Motion("everyone", lambda _, vote: f"add the rule “{vote.value}”", _adopt_rule),
    "repeal": voting.Motion(
        "everyone", lambda _, vote: f"repeal the rule “{vote.value}”", _repeal_rule
    ),
    "switch": voting.Motion(
        "everyone", lambda _, vote: f"rule that {_meaning(vote)}", _throw_switch
    ),
    "pack": voting.Motion(
        "everyone", lambda _, vote: f"change the pack to: {vote.value}", _change_pack
    ),
}
