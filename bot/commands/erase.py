"""Erasing a player's data."""

import msgspec
from msgspec.structs import replace

from bot.chat.message import Button, Mention, Message, decode, encode, say
from bot.chat.wording import who
from bot.commands import book, result, voting
from bot.commands.duties import drop_duty
from bot.commands.open_round import OpenRound
from bot.framework import options
from bot.framework.context import Context
from bot.framework.registry import command, heavy, press
from bot.tables import lobby
from games.refusal import NotAllowed
from games.tea_game import fund
from storage import clubs, duties, erasure, ledger, outbox, rounds, votes

_WHAT_GOES = (
    "Standing order, settings, exemptions and biscuit duties are deleted, and any debts owed "
    "to {0} are written off. Rounds, games and the fund's book keep “a former player” in {1} "
    "place. It can't be undone."
)


def ask_first(ctx: Context) -> Message:
    confirm = Button("Erase my data", f"erase:{ctx.user}")
    return say(
        "Erase your data from this server?", _WHAT_GOES.format("you", "your"), rows=[[confirm]]
    )


@command(
    "players erase",
    "Erase the data of someone who asks, or who has left.",
    options.person("player", "Name whose data to erase."),
    permission="admin",
)
def erase_for_another(ctx: Context, *, player: str) -> Message:
    confirm = Button("Erase their data", f"erase:{player}")
    question = ("Erase the data of ", who(player), " from this server?")
    return say(question, _WHAT_GOES.format("them", "their"), rows=[[confirm]])


@press("erase")
@heavy
def erase(ctx: Context, player: str) -> Message:
    if player != ctx.user and not ctx.is_admin:
        raise NotAllowed("Only a server admin can erase someone else's data.")
    db, every_club = ctx.db, clubs.CLUBS.all(ctx.db)
    for club in every_club:
        ctx.enter(club.id)
        _wind_up(ctx, player)
    lobby.stand_up_everywhere(ctx, player)

    former = erasure.erase(db, player)
    for letter in outbox.containing(db, f'"person":"{player}"'):
        prefix, subject, *_ = letter.key.split(":")
        if letter.pending and prefix == "result":
            result.refresh(ctx, rounds.get(db, int(subject)))
        elif not (letter.live or letter.pending):
            # Its words may hold their order. Its reactions must go on working for everyone else.
            bare = replace(decode(letter.body or ""), lines=(("…",),), chart=None)
            outbox.redraw(db, letter.key, encode(bare))
    for ping in (False, True):
        mention, instead = map(msgspec.json.encode, (Mention(player, ping), who(former)))
        outbox.forget_mentions(db, mention.decode(), instead.decode())
    outbox.forget_mentions(db, f'"person":"{player}"', f'"person":"{former}"')
    ctx.erased = True
    ctx.set_timer(erasure.SCRUB, 0, erasure.next_scrub(db, ctx.now))
    return say(
        "Erased. Messages already in the chat are the platform's, and stay there.", replaces=True
    )


def _wind_up(ctx: Context, player: str) -> None:
    db, club = ctx.db, ctx.club.id
    if round := rounds.open_in(db, club):
        round.invited = tuple(each for each in round.invited if each != player)
        rounds.ROUNDS.save(db, round)
        open = OpenRound.of(ctx, round)
        open.drop(player)
        open.board.exemptions.pop(player, None)
        open.show()
    for vote in votes.open_in(db, club):
        if player in (vote.proposer, vote.subject):
            if vote.subject == player:
                vote.reason = vote.value = "…"
            voting.end(ctx, vote, "withdrawn")
        else:
            voting.strike_off(ctx, vote, player)
    for duty in duties.outstanding(db, club):
        if duty.holder == player:
            drop_duty(ctx, duty)
    for debt in ledger.debts(db, club):
        if debt.creditor == player:
            book.enter(
                ctx, player, "written off", debt.amount, fund.write_off(*debt), subject=debt.debtor
            )
