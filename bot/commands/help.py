"""`/tea help` and `/tea rules`: the game in a screenful."""

from bot.chat.message import Bold, Button, Message, Text, Url, say
from bot.chat.wording import cmd, joined, paged
from bot.commands.propose import SWITCHES
from bot.framework import options
from bot.framework.context import Context
from bot.framework.registry import COMMANDS, SHORTHANDS, Command, command, press
from bot.reading.packs import spell_pack
from bot.reading.words import fold, nearest, quoted
from games.refusal import BadInput
from games.tea_game.rules import Rules
from storage import clubs

_FIRST = ("draw", "exemptions", "sign", "drink", "biscuits list", "party", "race")
_PERMISSIONS = {"official": "Official players and admins only.", "admin": "Admins only."}


def families() -> list[str]:
    return sorted({name.split()[0] for name in COMMANDS})


@command(
    "help",
    "What you can type.",
    options.words(
        "command",
        "Name a command to see its options.",
        suggest=lambda typed, _: [name for name in families() if fold(typed) in name],
    ),
)
def help(ctx: Context, *, command: str | None = None) -> Message:
    if command and fold(command) == "privacy":
        return privacy(ctx)
    if command:
        return _explain(fold(command).removeprefix("/tea "))
    first = [name.split()[0] for name in _FIRST]
    return say(
        (Bold("teabot"), " settles who makes the tea: pick a card, and the lowest makes it."),
        *(
            (cmd(word), f" – {COMMANDS[name].help}")
            for word, name in zip(first, _FIRST, strict=True)
        ),
        ("Also: ", joined(name for name in families() if name not in first), "."),
        (cmd("help draw"), " explains any one of them."),
        rows=[
            [
                Button("A round of tea", "draw", primary=True),
                Button("The rules", "rules"),
                Button("Practice round", "practice"),
                Button("Privacy", "privacy"),
            ]
        ],
    )


@press("privacy")
def privacy(ctx: Context) -> Message:
    policy = ctx.host.privacy_url
    return say(
        Bold("What I keep"),
        "Your id and display name, your settings, and what you do with me: rounds, games, votes "
        "and the fund's book. I read no other messages, and send nothing anywhere but this chat.",
        "It is stored by whoever hosts me, and deleted 30 days after I am removed.",
        (cmd("me erase"), " erases yours now."),
        ("My host's privacy policy: ", Url(policy)) if policy else None,
    )


def _explain(topic: str) -> Message:
    name = topic if topic in families() else SHORTHANDS.get(topic, topic)
    found = [COMMANDS[each] for each in sorted(COMMANDS) if f"{each} ".startswith(f"{name} ")]
    if not (
        found := found or [each for each in COMMANDS.values() if name.startswith(f"{each.name} ")]
    ):
        near = nearest(topic, families())
        raise BadInput(
            f"There's no command {quoted(topic)}." + (f" Did you mean {near}?" if near else "")
        )
    return say(*(line for each in found for line in _manual(each, in_full=len(found) < 5)))


def _manual(command: Command, *, in_full: bool) -> list[Text]:
    head = (
        cmd(command.usage()),
        f" – {command.help} {_PERMISSIONS.get(command.permission, '')}".rstrip(),
    )
    return [head, *(f"• {option.help}" for option in command.options if in_full)]


@command("rules", "How the Tea Game is played, and the club's own rules.")
@press("rules")
def rules(ctx: Context, page: int = 1) -> Message:
    own, usual = ctx.club.rules, Rules()
    changes: list[Text] = [
        f"• {(meaning := switch.meanings[getattr(own, switch.field)])[0].upper()}{meaning[1:]}."
        for switch in SWITCHES.values()
        if getattr(own, switch.field) != getattr(usual, switch.field)
    ]
    if own.pack != usual.pack:
        changes.append(f"• The pack is: {spell_pack(own.pack)} ({own.pack.size} cards).")
    changes += [
        f"• Rule {rule.id}: {rule.text}" for rule in clubs.rules_in_force(ctx.db, ctx.club.id)
    ]
    lines = [
        "1. Everyone who wants a cup picks a card. The lowest makes the tea. Aces are high.",
        "2. A tie is a face-off: those players draw again, as often as it takes.",
        "3. The loser deals the next round they join, and so is exempt from it. The exemption "
        "keeps until then (the Loomis rule).",
        "4. But they must sign the whiteboard before another round is raised, or it is void. "
        "A silent “h” in a middle name, or losing on Norwegian Independence Day, excuses them.",
        "5. A Joker keeps you safe for the rest of the day. Another that day loses outright.",
        "6. The Queen of Hearts buys the biscuits within 48 hours.",
        "7. A new rule needs every official player. Underhand play earns a forfeit, by majority.",
        "Our rulings: cards stay face down until the round closes, so you may leave until then. "
        "Anyone in it may volunteer. If nobody can lose, it's a stalemate.",
        *([Bold("This club's own rules"), *changes] if changes else []),
    ]
    return paged(Bold("The Tea Game"), lines, page, "rules", [Button("Practice round", "practice")])
