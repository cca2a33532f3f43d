"""Putting a club back as it was before its latest round."""

from bot.features.rounds.actions import REMINDER
from bot.features.rounds.signals import ROUND_PUT_BACK
from bot.framework.context import Context
from bot.language.wording import is_person
from games.tea_game import annul as rule
from games.tea_game.whiteboard import Whiteboard
from storage import clubs, duties, exemptions, people, rounds
from storage.clubs import Club
from storage.rounds import BeforeRound, Round


def put_back(ctx: Context, club: Club, round: Round, before: BeforeRound) -> None:
    db, day, ids = ctx.db, round.day or "", [each.id for each in before.players]
    annulled = rule.annul(
        rule.PlayedRound(
            round.turned_at or 0, day, rounds.fan(db, round), rounds.turned(db, round.id)
        ),
        rule.Standings(before.first_round_at, before.players),
        {each.id: each for each in people.players(db, club.id, ids)},
        exemptions.joker_day(db, club.id, day),
    )

    board = Whiteboard(club.rules, {each.player: each for each in before.exemptions})
    now = exemptions.whiteboard(db, club, None)
    board.copy_in({*board.copied_in(), *now.copied_in()}, ctx.now)
    exemptions.save_whiteboard(db, club.id, board)
    exemptions.forget_voids(db, round)
    exemptions.save_joker_day(db, club.id, day, annulled.jokers)
    rounds.restore_records(db, club.id, before.records)
    people.PLAYERS.save_all(db, annulled.players, club.id)
    if owing := annulled.owes_again:
        duties.mark_forfeit(db, owing.forfeit, owed=is_person(owing.player))
    ROUND_PUT_BACK.send(ctx, round)
    club.first_round_at, round.status = before.first_round_at, "annulled"
    clubs.save(db, club)
    rounds.ROUNDS.save(db, round)
    rounds.forget_before(db, club.id)

    ctx.remove(REMINDER(round.id))
