"""The game in a screenful."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.chat.message import Button, Message, Text, Url, say
from bot.features.governance.switches import SWITCHES
from bot.features.help import pictures
from bot.features.help.actions import COMMANDS_PAGE, HELP_PAGE, POST_PICTURE, PRIVACY, RULES_PAGE
from bot.features.rounds.actions import DRAW, PRACTICE
from bot.features.tables.views.lobby import RULES_BUTTONS
from bot.framework.events import HOME
from bot.framework.gate import Role
from bot.language import _
from bot.language.formats import capitalised
from bot.language.wording import cmd, paged
from bot.reading.packs import spell_pack
from bot.reading.words import quoted
from bot.version import release
from games.tea_game.rules import Rules

if TYPE_CHECKING:
    from bot.framework.registry import Command
    from storage.clubs import HouseRule

_ROLES = {
    **dict.fromkeys((Role.OFFICIAL, Role.SETTER), _("Official players and admins only.")),
    Role.ADMIN: _("Admins only."),
    Role.TREASURER: _("Admins and the treasurer only."),
}


def overview(first: Sequence[Command], *, tea: bool) -> Message:
    for_tea = [RULES_PAGE.button(_("The rules"), 1), PRACTICE.button(_("Practice round"))]
    others = [COMMANDS_PAGE.button(_("All commands"), 1), PRIVACY.button(_("Privacy"))]
    return say(
        _("*teabot* settles who makes the tea: pick a card, and the lowest makes it.")
        if tea
        else _("*teabot* settles things with cards."),
        _("Type `/tea` for buttons that do everything. These are shortcuts:"),
        *((cmd(each.name), " – ", each.help) for each in first),
        _("`/tea help me` explains one of them, and `/tea help dealer` a game's word."),
        small=[release()],
        rows=[[HOME.button(_("Home"), primary=True), *for_tea * tea, *others]],
        page=HELP_PAGE(),
    )


def every_command(commands: Sequence[Command], page: int) -> Message:
    lines = ((cmd(each.name), " – ", each.help) for each in commands)
    return paged(_("All commands"), lines, page, COMMANDS_PAGE.begun())


def greeting() -> Message:
    return say(
        _("I settle who makes the tea: everyone picks a card, and the lowest makes it."),
        _("I also keep the kitty, draw for chores and run two five-minute card games."),
        _("There is one thing to remember: type `/tea`."),
        rows=[
            [
                DRAW.button(_("A round of tea"), primary=True),
                HOME.button(_("Home")),
                RULES_PAGE.button(_("The rules"), 1),
            ]
        ],
    )


@RULES_BUTTONS.listen
def picture_button(game: str) -> Button:
    """Offers to post the picture in the channel, since a private message may not show one."""
    return POST_PICTURE.button(_("Post it as a picture"), game)


def in_pictures(game: str) -> Message:
    picture = pictures.how_to_play(game)
    return say(
        headline=_("How to play: {game}", game=picture.groups[0].label),
        picture=picture,
    )


def manual(commands: Sequence[Command]) -> Message:
    lines: list[Text] = []
    for each in commands:
        only = _ROLES.get(each.gate.role)
        lines.append((cmd(each.usage()), " – ", each.help, only and (" ", only)))
        lines += [("• ", option.help) for option in each.options if len(commands) < 5]
    return say(*lines)


def no_such_command(topic: str, near: str | None) -> str:
    if near:
        return _(
            "There's no command {typed}. Did you mean {guess}?", typed=quoted(topic), guess=near
        )
    return _("There's no command {typed}.", typed=quoted(topic))


def privacy(policy: str) -> Message:
    return say(
        _("*What I keep*"),
        _(
            "Your id and display name, your settings, and what you do with me: rounds, games, "
            "votes "
            "and the kitty's book. I read no other messages, and send nothing anywhere but this "
            "chat."
        ),
        _("It is stored by whoever hosts me, and deleted 30 days after I am removed."),
        _("`/tea me erase` erases yours now. My own backups keep it for 7 days more."),
        _("My host's privacy policy: {url}", url=Url(policy)) if policy else None,
    )


def rules(own: Rules, house_rules: Sequence[HouseRule], page: int) -> Message:
    usual = Rules()
    changes: list[Text] = [
        ("• ", capitalised(switch.meanings[getattr(own, switch.field)]), ".")
        for switch in SWITCHES.values()
        if getattr(own, switch.field) != getattr(usual, switch.field)
    ]
    if own.pack != usual.pack:
        changes.append(
            _("• The pack is: {pack} ({n} cards).", pack=spell_pack(own.pack), n=own.pack.size)
        )
    changes += [_("• Rule {n}: {rule}", n=rule.id, rule=rule.text) for rule in house_rules]
    lines = [
        _("1. Everyone who wants a cup picks a card. The lowest makes the tea. Aces are high."),
        _("2. A tie is a face-off: those players draw again, as often as it takes."),
        _(
            "3. The loser deals the next round they join, and so is exempt from it. The exemption "
            "keeps until then (the Loomis rule)."
        ),
        _(
            "4. But they must sign the whiteboard before another round is raised, or it is void. "
            "The three exceptions are dual exemption (any other exemption stands), a silent “h” in "
            "a middle name, and losing on Norwegian Independence Day."
        ),
        _("5. A Joker keeps you safe for the rest of the day. Another that day loses outright."),
        _("6. The Queen of Hearts buys the biscuits within 48 hours."),
        _(
            "7. A new rule needs every official player. Underhand play earns a forfeit, by "
            "majority."
        ),
        _(
            "Our rulings: cards stay face down until the round closes, so you may leave until "
            "then. "
            "Anyone in it may volunteer. If nobody can lose, it's a stalemate."
        ),
        *([_("*This club's own rules*"), *changes] if changes else []),
    ]
    practice = PRACTICE.button(_("Practice round"))
    return paged(
        _("*The Tea Game*"), lines, page, RULES_PAGE.begun(), [practice, picture_button("tea")]
    )
