"""`/tea help` and `/tea rules`."""

from bot.chat.controls import unknown_control
from bot.chat.message import Control, Message, say
from bot.chat.request import Place
from bot.features.help import views
from bot.features.help.actions import COMMANDS_PAGE, HELP_PAGE, POST_PICTURE, PRIVACY, RULES_PAGE
from bot.features.help.glossary import GLOSSARY
from bot.features.help.pictures import GAMES
from bot.features.rounds.actions import TEA
from bot.features.tables.games import PRESENTERS
from bot.features.tables.views.lobby import how_to_play
from bot.framework import options
from bot.framework.context import Context
from bot.framework.events import CHANNEL_JOINED, IN_THE_CLUB
from bot.framework.gate import Gate, Role, is_on
from bot.framework.guesses import SYNONYMS
from bot.framework.registry import COMMANDS, SHORTHANDS, Command, command, heavy, page_of, press
from bot.framework.sharing import share
from bot.language import _
from bot.language.formats import one_of
from bot.reading.words import fold, nearest
from games.refusal import BadInput
from storage import clubs, notes
from storage.clubs import Club

_FIRST = ("draw", "exemptions", "drink", "me", "fund show", "chore list", "stats")


def families() -> list[str]:
    return sorted({name.split()[0] for name in COMMANDS})


@command(
    "help",
    _("What you can type."),
    options.words(
        "command",
        _("Name a command to see its options, or a word like dealer."),
        suggest=lambda typed, given: [
            name for name in (*families(), *GLOSSARY) if fold(typed) in name
        ],
    ),
)
@page_of(HELP_PAGE)
@Gate(None, Role.EVEN_THE_BARRED)
def help(ctx: Context, *, command: str | None = None) -> Message:
    if command and fold(command) == "privacy":
        return privacy(ctx)
    if command:
        return _explain(fold(command).removeprefix("/tea "))
    first = [COMMANDS[name] for name in (*_FIRST, *(each.command for each in PRESENTERS.values()))]
    return views.overview([each for each in first if _is_of_use(ctx, each)], tea=is_on(ctx, TEA))


@press(COMMANDS_PAGE)
@Gate(None, Role.EVEN_THE_BARRED)
def every_command(ctx: Context, page: int) -> Message:
    usable = [COMMANDS[name] for name in sorted(COMMANDS) if _is_of_use(ctx, COMMANDS[name])]
    return views.every_command(usable, page)


def _is_of_use(ctx: Context, command: Command) -> bool:
    return is_on(ctx, command.gate.part) and command.gate.admits(ctx, {})


@IN_THE_CLUB.listen
def button(ctx: Context, club: Club) -> list[Control]:
    return [HELP_PAGE.button(_("Help"))]


@press(PRIVACY)
@Gate(None, Role.EVEN_THE_BARRED)
def privacy(ctx: Context) -> Message:
    return views.privacy(ctx.host.privacy_url)


@command(
    "rules",
    _("How a game is played, and the club's own rules."),
    options.choice("game", _("The game is {games}.", games=one_of(GAMES)), list(GAMES)),
)
@press(RULES_PAGE)
@Gate(None, Role.EVEN_THE_BARRED)
def rules(ctx: Context, club: Club, page: int = 1, *, game: str = "tea") -> Message:
    if table_game := PRESENTERS.get(game):
        return how_to_play(table_game, table_game.defaults)
    return views.rules(club.rules, clubs.rules_in_force(ctx.db, club.id), page)


@press(POST_PICTURE)
@heavy
@Gate(None)
def post_picture(ctx: Context, game: str) -> Message:
    if game not in GAMES:
        raise unknown_control()
    return share(ctx, views.in_pictures(game), ("how to play", game))


def _explain(topic: str) -> Message:
    word = topic.replace(" ", "-") if topic.startswith("face") else topic.split(" ")[0]
    is_a_command = topic in COMMANDS or topic in families()
    if not is_a_command and (meaning := GLOSSARY.get(word) or GLOSSARY.get(word[:-1])):
        return say(meaning)
    name = topic if topic in families() else SHORTHANDS.get(topic) or SYNONYMS.get(topic, topic)
    found = [each for each in sorted(COMMANDS) if f"{each} ".startswith(f"{name} ")]
    if not (found := found or [each for each in COMMANDS if name.startswith(f"{each} ")]):
        raise BadInput(views.no_such_command(topic, nearest(topic, [*families(), *GLOSSARY])))
    return views.manual([COMMANDS[each] for each in found])


@CHANNEL_JOINED.listen
def greet(ctx: Context, channel: str) -> None:
    """Says hello once in a channel, and only where the bot is allowed."""
    if not notes.get(ctx.db, greeted := f"greeted {channel}") and ctx.policy.allows(channel):
        notes.put(ctx.db, greeted, "yes")
        ctx.show(f"greeting:0:{channel}", views.greeting(), Place(channel))
