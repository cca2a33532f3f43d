"""`/tea propose`: packs, switches and free-text rules."""

import msgspec
from msgspec.structs import replace

from bot.chat.message import Message, Text
from bot.features.governance.actions import PACK, REPEAL, RULE, SWITCH
from bot.features.governance.switches import SWITCHES
from bot.features.governance.views import rules as views
from bot.features.rounds.actions import TEA
from bot.features.rounds.open_round import refresh_open_round
from bot.features.votes import voting
from bot.framework import options
from bot.framework.context import Context
from bot.framework.gate import Gate, Role
from bot.framework.registry import command
from bot.language import _
from bot.reading.packs import named_pack, read_pack, spell_pack
from bot.reading.words import fold
from games.refusal import Ambiguous, BadInput, NotAllowed, NothingToDo
from games.tea_game.cards import PACKS
from games.tea_game.rules import Rules
from storage import clubs
from storage.clubs import Club, HouseRule
from storage.votes import Vote

LONGEST_RULE = 300
MOST_RULES = 100
_SPELLINGS = {name.replace("-", gap): name for name in SWITCHES for gap in (" ", "_", "", "-")}
_NO_GUESTS = options.flag("officials_only", _("Add officials-only if it does not affect guests."))


@command(
    "propose rule",
    _("Propose a rule in your own words. It needs every voter."),
    _NO_GUESTS,
    options.words("text", _("The text is the rule itself."), LONGEST_RULE, required=True),
    aliases=("propose",),
)
@Gate(TEA, Role.OFFICIAL)
def propose_rule(ctx: Context, club: Club, *, text: str, officials_only: bool = False) -> Message:
    # As free text, these would pass and then not be enforced.
    plain = fold(text)
    if named_pack(plain):
        return propose_pack(ctx, club, pack=plain)
    for spelling, name in _SPELLINGS.items():
        value = plain.replace(spelling, "", 1).strip()
        if spelling in plain and (not value or _setting(name, value)):
            return propose_switch(ctx, club, name=name, value=value, officials_only=officials_only)
    if len(clubs.rules_in_force(ctx.db, club.id)) >= MOST_RULES:
        raise NotAllowed(views.too_many(MOST_RULES))
    return _put(ctx, club, voting.motion_by(ctx, club, RULE, value=text), officials_only)


@command(
    "propose switch",
    _("Propose changing a rule that the bot enforces. It needs every voter."),
    options.choice(
        "name",
        _("The switches are {names}.", names=", ".join(SWITCHES)),
        list(SWITCHES),
        _SPELLINGS,
        required=True,
    ),
    _NO_GUESTS,
    options.words(
        "value",
        _("The value is its new setting, like on or off."),
        takes="loose",
        suggest=lambda typed, given: (
            list(SWITCHES[given["name"]].meanings) if "name" in given else []
        ),
    ),
)
@Gate(TEA, Role.OFFICIAL)
def propose_switch(
    ctx: Context, club: Club, *, name: str, value: str = "", officials_only: bool = False
) -> Message:
    switch = SWITCHES[name]
    others = [each for each in switch.meanings if each != getattr(club.rules, switch.field)]
    if not value and len(others) > 1:
        raise Ambiguous(views.to_what(name, others))
    if (setting := _setting(name, value) if value else others[0]) is None:
        raise BadInput(views.no_such_setting(name, value))
    if setting not in others:
        raise NothingToDo(views.rule_already(name, setting))
    vote = voting.motion_by(ctx, club, SWITCH, value=f"{name} {setting}")
    return _put(ctx, club, vote, officials_only)


@command(
    "propose pack",
    _("Propose another pack. It needs every voter."),
    options.words(
        "pack",
        _("It is standard, no-jokers, piquet, double, or like: from 7, 2 decks, 4 jokers."),
        required=True,
        suggest=lambda typed, given: [name for name in PACKS if fold(typed) in name],
    ),
)
@Gate(TEA, Role.OFFICIAL)
def propose_pack(ctx: Context, club: Club, *, pack: str) -> Message:
    if (wanted := read_pack(pack)) == club.rules.pack:
        raise NothingToDo(views.PACK_IN_USE)
    # The value is only for the export.
    vote = replace(voting.motion_by(ctx, club, PACK, value=spell_pack(wanted)), pack=wanted)
    return _put(ctx, club, vote, officials_only=True)


@command(
    "propose repeal",
    _("Propose repealing one of the club's own rules. It needs every voter."),
    options.number("rule", _("The rule is its number in /tea rules."), 1, 10**9, required=True),
    _NO_GUESTS,
    aliases=("repeal",),
)
@Gate(TEA, Role.OFFICIAL)
def propose_repeal(ctx: Context, club: Club, *, rule: int, officials_only: bool = False) -> Message:
    vote = voting.motion_by(ctx, club, REPEAL, target=rule, value=_in_force(ctx, club, rule).text)
    return _put(ctx, club, vote, officials_only)


def _setting(name: str, value: str) -> str | None:
    switch = SWITCHES[name]
    return fold(value) if fold(value) in switch.meanings else switch.also.get(fold(value))


def _put(ctx: Context, club: Club, vote: Vote, officials_only: bool) -> Message:
    return voting.put(ctx, vote, voting.electorate(ctx, club, with_guests=not officials_only))


def _in_force(ctx: Context, club: Club, number: int | None) -> HouseRule:
    for rule in clubs.rules_in_force(ctx.db, club.id):
        if rule.id == number:
            return rule
    raise NothingToDo(views.no_such_rule(number))


@voting.motion(RULE, views.adding)
def _adopt_rule(ctx: Context, club: Club, vote: Vote) -> Text:
    return views.added(clubs.HOUSE_RULES.add(ctx.db, HouseRule(0, club.id, vote.value, ctx.now)))


@voting.motion(REPEAL, views.repealing)
def _repeal_rule(ctx: Context, club: Club, vote: Vote) -> Text:
    rule = _in_force(ctx, club, vote.target)
    clubs.HOUSE_RULES.save(ctx.db, replace(rule, repealed_at=ctx.now))
    return views.repealed(rule)


@voting.motion(SWITCH, views.switching)
def _throw_switch(ctx: Context, club: Club, vote: Vote) -> Text:
    name, setting = vote.value.split(" ", 1)
    changed = msgspec.to_builtins(club.rules) | {SWITCHES[name].field: setting}
    club.rules = msgspec.convert(changed, Rules)
    clubs.save(ctx.db, club)
    refresh_open_round(ctx, club)
    return views.switched(vote)


@voting.motion(PACK, views.changing_pack)
def _change_pack(ctx: Context, club: Club, vote: Vote) -> Text:
    club.rules = replace(club.rules, pack=vote.pack or club.rules.pack)
    clubs.save(ctx.db, club)
    return views.changed_pack(club.rules.pack)
