"""The one way of leaving, for whoever is barred, removed, erased or gone from the platform."""

from bot.features.governance.actions import OF_THE_OFFICIALS
from bot.features.rounds.open_round import refresh_open_round, take_out_of_round
from bot.features.tables import lobby
from bot.features.votes import voting
from bot.framework.context import Context
from storage import clubs, people, rounds, votes
from storage.clubs import Club


def leave(ctx: Context, player: str, *, only_as_voter_in: Club | None = None) -> None:
    """Nothing waits on them afterwards. Their debts and duties are left for an admin to settle."""
    if only_as_voter_in:
        for vote in votes.open_in(ctx.db, only_as_voter_in.id):
            if vote.kind in OF_THE_OFFICIALS:
                voting.strike_off(ctx, vote, player)
        return
    for club in clubs.CLUBS.all(ctx.db):
        _leave_round(ctx, club, player)
        _leave_votes(ctx, club, player)
    lobby.stand_up_everywhere(ctx, player)


def mark_gone(ctx: Context, player: str) -> None:
    """The platform says that their account is deactivated, or that they have left the server."""
    if people.is_known(ctx.db, player) and not (person := people.person(ctx.db, player)).gone:
        person.gone = True
        people.PEOPLE.save(ctx.db, person)
        leave(ctx, player)


def _leave_round(ctx: Context, club: Club, player: str) -> None:
    if (round := rounds.open_in(ctx.db, club.id)) and player in round.invited:
        round.invited = tuple(each for each in round.invited if each != player)
        rounds.ROUNDS.save(ctx.db, round)
    take_out_of_round(ctx, club, player)
    refresh_open_round(ctx, club)


def _leave_votes(ctx: Context, club: Club, player: str) -> None:
    for vote in votes.open_in(ctx.db, club.id):
        if player in (vote.proposer, vote.subject):
            voting.end(ctx, vote, "withdrawn")
        else:
            voting.strike_off(ctx, vote, player)
