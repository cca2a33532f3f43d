"""`/tea history`: past rounds, and the proof of each."""

from bot.chat.message import Bold, Button, Code, Menu, Message, Text, When, say
from bot.chat.wording import count, paged, who
from bot.commands import result
from bot.commands.open_round import hash_line
from bot.framework import options
from bot.framework.context import Context
from bot.framework.registry import command, press
from games.refusal import NothingToDo
from games.tea_game.shuffle import hash_of
from storage import rounds
from storage.rounds import Round

_A_PAGE = 10
_HOW = {"volunteer": " (volunteered)", "forfeit": " (a forfeit)"}


@command(
    "history",
    "Past rounds, or one round's cards, secret and hash.",
    options.number("round", "The round is its number.", 1, 10**9),
)
def history(ctx: Context, *, round: int | None = None) -> Message:
    if round is None:
        return listing(ctx, ctx.club.last_number)
    if (found := rounds.numbered(ctx.db, ctx.club.id, round)) is None:
        raise NothingToDo(f"There is no round {round}: the club has played {ctx.club.last_number}.")
    return details(ctx, found.id)


@press("history")
def listing(ctx: Context, newest: int) -> Message:
    if not (listed := rounds.up_to(ctx.db, ctx.club.id, newest, _A_PAGE)):
        raise NothingToDo("No round has been played yet. `/tea draw` raises one.")
    return say(
        Bold("Past rounds"),
        *(_summary(ctx, each) for each in listed),
        rows=[
            [
                Button("Newer", f"history:{newest + _A_PAGE}")
                if newest < ctx.club.last_number
                else None,
                Button("Older", f"history:{newest - _A_PAGE}") if newest > _A_PAGE else None,
                Menu(
                    "Show a round",
                    "details",
                    tuple((f"Round {r.number}", str(r.id)) for r in listed),
                ),
            ]
        ],
        replaces=True,
    )


@press("details")
def details(ctx: Context, round_id: int, page: int = 1) -> Message:
    round = rounds.get(ctx.db, round_id)
    if round is None or round.turned_at is None:
        raise NothingToDo("That round wasn't played, so it has no cards to show.")
    story = result.Story.of(ctx, round)
    heading = Bold(f"Round {round.number}" + (" (annulled)" if round.status == "annulled" else ""))
    lines = [
        *result.verdict(story),
        ("Secret: ", Code(round.secret)),
        hash_line(round),
        ("Check it yourself: ", Code(f"teabot verify {round.secret} {hash_of(round.secret)}")),
        *result.cards(story, positions=True),
        *result.order(story),
    ]
    return paged((heading, ", ", When(round.turned_at)), lines, page, f"details:{round.id}")


def _summary(ctx: Context, round: Round) -> Text:
    outcome: Text = "a stalemate"
    if round.status == "annulled":
        outcome = "annulled"
    elif round.loser:
        cups = count(len(rounds.fan(ctx.db, round).entrants), "cup")
        outcome = who(round.loser), f" made {cups}", _HOW.get(round.decided_by or "")
    return f"Round {round.number}, ", When(round.turned_at or 0), ": ", outcome
