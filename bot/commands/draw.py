"""Joining a round, and what a player can do until it closes."""

from collections.abc import Sequence

from bot.chat.message import Button, Menu, Message, Text, When, say
from bot.chat.wording import names
from bot.commands import closing, raising
from bot.commands.open_round import DRINKS, OpenRound
from bot.commands.players import hold_at_the_door
from bot.framework import options
from bot.framework.context import Context, Explained
from bot.framework.registry import command, press
from games.refusal import BadInput, NothingToDo
from games.tea_game.fan import LONGEST_WAIT, SHORTEST_WAIT, Entrant
from games.tea_game.whiteboard import Claim
from storage import duties, exemptions, people, rounds

_LARGEST_FAN = 216


@command(
    "draw",
    "Raise a round of tea, or join the open one.",
    options.duration(
        "wait",
        "The raiser's wait is 30s to 15m.",
        SHORTEST_WAIT,
        LONGEST_WAIT,
        ("30s", "1m", "2m", "5m", "10m", "15m"),
    ),
    options.number(
        "position",
        "A position is a card of the fan: 1 to 54 in a standard pack.",
        1,
        _LARGEST_FAN,
        after=("card",),
    ),
    options.choice("drink", "The drink is tea or coffee, for this round.", ("tea", "coffee")),
    options.people("invite", "People you name are invited, not entered."),
    aliases=("join",),
)
def draw(
    ctx: Context,
    *,
    wait: int | None = None,
    position: int | None = None,
    drink: str | None = None,
    invite: Sequence[str] = (),
) -> Message:
    round = rounds.open_in(ctx.db, ctx.club.id)
    if round:
        open = OpenRound.of(ctx, round)
        open.must_be_here()
    else:
        ctx.must_be_able_to_post()
        raising.check_cooldown(ctx)
    if held_out := hold_at_the_door(ctx):
        return held_out
    invited = raising.invite(ctx, invite) if invite else []
    note = None
    if round is None:
        open, to_call = raising.raise_round(
            ctx, ctx.place, ctx.user, wait or ctx.club.window, invited, private=ctx.request.private
        )
    else:
        to_call = [player for player in invited if not open.fan.find(player)]
        note = _change_wait(open, wait) if wait else None

    if (entrant := open.fan.find(ctx.user)) is None:
        entrant = _enter(open, position)
    elif position and entrant.position and position != entrant.position:
        entrant.position = open.fan.pick(position, ctx.rng)
    elif not (wait or drink or invite):
        raise Explained(_receipt(open, entrant, "You're in this round already."))
    entrant.drink = drink or entrant.drink
    open.save(entrant)
    open.show()
    raising.call(ctx, open.round, to_call)
    return _receipt(open, entrant, note, ("Invited: ", names(invited), ".") if invited else None)


@press("join")
def join(ctx: Context, round_id: int) -> Message:
    open = OpenRound.find(ctx, round_id)
    if entrant := open.fan.find(ctx.user):
        raise Explained(_receipt(open, entrant, "You're in this round already."))
    if held_out := hold_at_the_door(ctx):
        return held_out
    entrant = _enter(open, None)
    open.save(entrant)
    open.show()
    return _receipt(open, entrant)


@command("leave", "Leave the open round before the cards turn.")
@press("leave")
def leave(ctx: Context, round_id: int = 0) -> Message:
    open = OpenRound.find(ctx, round_id)
    open.fan.leave(ctx.user)
    open.drop(ctx.user)
    if open.fan.entrants or open.round.raiser is None:
        open.show()
    else:
        closing.abandon(open, "Everyone left.")
    return say("You've left the round.")


@command("volunteer", "Offer to make this round, with no cards turned.")
@press("volunteer")
def volunteer(ctx: Context, round_id: int = 0) -> Message:
    latest = rounds.lately_raised(ctx.db, ctx.club.id, 1)
    if not round_id and latest and latest[0].decided_by == "stalemate":
        return closing.break_stalemate(ctx, latest[0].id)
    open = OpenRound.find(ctx, round_id)
    entrant = open.fan.volunteer(ctx.user)
    open.save(entrant)
    open.show()
    if open.fan.maker() is entrant:
        return say("That's good of you. The round stays open for orders.")
    return say("Noted, but someone is ahead of you: you make it only if they drop out.")


@command("reveal", "Turn the cards early: the raiser can, or everyone can agree to.")
@press("reveal")
def reveal(ctx: Context, round_id: int = 0) -> Message:
    open = OpenRound.find(ctx, round_id)
    today = exemptions.joker_day(ctx.db, ctx.club.id, ctx.today.isoformat())
    raiser = ctx.user == open.round.raiser
    if open.fan.call_reveal(
        ctx.user,
        raiser=raiser,
        window_passed=ctx.now >= open.round.raised_at + ctx.club.window,
        could_lose=lambda player: not (open.board.sits_out(player) or today.protects(player)),
    ):
        closing.close(open)
        return say("The cards are turned.")
    open.save(open.fan.entrant(ctx.user))
    open.show()
    why = "Fewer than two players could lose" if raiser else "Only the raiser can reveal this early"
    waiting = names(each.player for each in open.fan.entrants if not each.agreed)
    return say(
        (f"{why}, so it takes everyone's agreement. You've given yours. Yet to: ", waiting, ".")
    )


@press("cup")
def choose_drink(ctx: Context, round_id: int, drink: str) -> Message:
    open = OpenRound.find(ctx, round_id)
    entrant = open.fan.entrant(ctx.user)
    if drink not in ("tea", "coffee", "usual"):
        raise BadInput("That's not on the menu: it's tea or coffee.")
    entrant.drink = None if drink == "usual" else drink
    open.save(entrant)
    return say(f"{(entrant.drink or 'your usual').capitalize()} for you this round.")


def _enter(open: OpenRound, position: int | None) -> Entrant:
    ctx = open.ctx
    owed = [each.id for each in duties.rounds_owed(ctx.db, ctx.club.id) if each.player == ctx.user]
    position = None if open.board.sits_out(ctx.user) else open.fan.pick(position, ctx.rng)
    return open.fan.join(ctx.user, position, next(iter(owed), None))


def _change_wait(open: OpenRound, wait: int) -> Text:
    ctx, round = open.ctx, open.round
    if ctx.user != round.raiser:
        return "Only the raiser sets the wait, so that stays as it is."
    if round.raised_at + wait <= ctx.now:
        raise NothingToDo("The round has been open longer than that. `/tea reveal` closes it now.")
    round.closes_at = round.raised_at + wait
    rounds.ROUNDS.save(ctx.db, round)
    ctx.set_timer("close", round.id, round.closes_at)
    return None


def _receipt(open: OpenRound, entrant: Entrant, *notes: Text) -> Message:
    ctx, id = open.ctx, open.round.id
    claim, usual = open.board.claim(ctx.user), people.person(ctx.db, ctx.user).drink
    standing = f"You have card {entrant.position} of {open.fan.size}, face down."
    if entrant.forfeit is not None:
        standing = "You owe a round as a forfeit, and this is it."
    elif open.board.sits_out(ctx.user):
        standing = "You're dealing: you get a cup and draw no card."
    elif claim is Claim.MAY_SIGN:
        standing += " Sign the whiteboard before the cards turn, and you deal instead."
    alone = len(open.fan.entrants) == 1
    return say(
        *notes,
        (standing, " The round closes ", When(open.round.closes_at, "soon"), "."),
        "Nobody else is in yet. A practice round shows how it goes." if alone else None,
        rows=[
            [
                Button("Sign the whiteboard", "sign") if claim is Claim.MAY_SIGN else None,
                Button("Practice round", "practice") if alone else None,
                Button("Leave", f"leave:{id}") if entrant.forfeit is None else None,
                Menu("Drink", f"cup:{id}", (*DRINKS, ("My usual", "usual")) if usual else DRINKS),
            ]
        ],
    )
