"""`/tea propose`: packs, switches and free-text rules."""

import msgspec
from msgspec.structs import replace

from bot.chat.message import MENU_CHOICES, Control, Message, Text
from bot.features.governance.actions import CHANGE_RULE, PACK, PROPOSE_RULE, REPEAL, RULE, SWITCH
from bot.features.governance.switches import SWITCHES
from bot.features.governance.views import rules as views
from bot.features.rounds.actions import TEA
from bot.features.rounds.open_round import refresh_open_round
from bot.features.votes import voting
from bot.features.votes.views import PROPOSAL_FORMS
from bot.framework import fields, options
from bot.framework.context import Context
from bot.framework.fields import Field
from bot.framework.gate import Gate, Role
from bot.framework.registry import command, form
from bot.language import _
from bot.language.formats import capitalised, one_of
from bot.language.wording import shorten
from bot.reading.packs import named_pack, read_pack, spell_pack
from bot.reading.words import fold, quoted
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


@PROPOSAL_FORMS.listen
def forms_for_rules() -> list[Control]:
    return [PROPOSE_RULE.form(), CHANGE_RULE.form()]


def _affected() -> Field:
    labels = {"all": _("Everyone, so guests vote too"), "officials": _("Only official players")}
    shown, read = fields.choice("officials_only", _("Who does it affect?"), labels, "all")
    return Field(shown, lambda picked: read(picked) == "officials")


def _rule(ctx: Context, club: Club) -> list[Field]:
    hint = _("It needs every voter's yes.")
    return [fields.text("text", _("What is the rule?"), hint=hint, most=LONGEST_RULE), _affected()]


@command(
    "propose rule",
    _("Propose a rule in your own words. It needs every voter."),
    _NO_GUESTS,
    options.words("text", _("The text is the rule itself."), LONGEST_RULE, required=True),
    aliases=("propose",),
    instead=lambda ctx, club, typed: PROPOSE_RULE.form(draft={"text": typed.get("text", "")}),
)
@form(PROPOSE_RULE, _rule)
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
        raise NotAllowed(
            "The club has {n} rules, which is the limit. Repeal one first.", n=MOST_RULES
        )
    return _put(ctx, club, voting.motion_by(ctx, club, RULE, value=text), officials_only)


@command(
    "propose switch",
    _("Propose changing a rule that the bot enforces. It needs every voter."),
    options.choice(
        "name",
        # Translators: {names} are rules' keywords, not people.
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
        raise Ambiguous(
            "To what? {switch} can be {settings}.", switch=name, settings=one_of(others)
        )
    if (setting := _setting(name, value) if value else others[0]) is None:
        raise BadInput(
            "{typed} won't do. {switch} can be {settings}.",
            typed=quoted(value),
            switch=name,
            settings=one_of(switch.meanings),
        )
    if setting not in others:
        raise NothingToDo("That's the rule already: {rule}.", rule=switch.meanings[setting])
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


def _other_rules(ctx: Context, club: Club) -> list[Field]:
    switches = {
        f"{SWITCH} {name} {setting}": capitalised(meaning)
        for name, switch in SWITCHES.items()
        for setting, meaning in switch.meanings.items()
        if setting != getattr(club.rules, switch.field)
    }
    packs = {
        f"{PACK} {name}": _("The pack is {pack}", pack=name)
        for name, pack in PACKS.items()
        if pack != club.rules.pack
    }
    own = clubs.rules_in_force(ctx.db, club.id)[len(switches) + len(packs) - MENU_CHOICES :]
    repeals = {
        f"{REPEAL} {each.id}": _("Repeal rule {n}: {rule}", n=each.id, rule=shorten(each.text, 40))
        for each in own
    }
    return [
        fields.choice("rule", _("What should the rule be?"), switches | packs | repeals),
        _affected(),
    ]


@form(CHANGE_RULE, _other_rules)
@Gate(TEA, Role.OFFICIAL)
def change_rule(ctx: Context, club: Club, *, rule: str, officials_only: bool) -> Message:
    kind, name, *value = rule.split(" ", 2)
    if kind == PACK:
        return propose_pack(ctx, club, pack=name)
    if kind == REPEAL:
        return propose_repeal(ctx, club, rule=int(name), officials_only=officials_only)
    return propose_switch(ctx, club, name=name, value=value[0], officials_only=officials_only)


def _setting(name: str, value: str) -> str | None:
    switch, value = SWITCHES[name], fold(value).removeprefix("to ")
    return value if value in switch.meanings else switch.also.get(value)


def _put(ctx: Context, club: Club, vote: Vote, officials_only: bool) -> Message:
    return voting.put(ctx, vote, voting.electorate(ctx, club, with_guests=not officials_only))


def _in_force(ctx: Context, club: Club, number: int | None) -> HouseRule:
    for rule in clubs.rules_in_force(ctx.db, club.id):
        if rule.id == number:
            return rule
    raise NothingToDo("The club has no rule {n}. `/tea rules` lists them.", n=number)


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
