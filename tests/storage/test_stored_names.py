"""The names that files hold. A release may add to them, and never changes one."""

from bot import features  # noqa: F401
from bot.features.votes.voting import MOTIONS
from bot.framework.registry import TIMERS


def test_every_stored_timer_still_has_its_handler():
    stored = """biscuits-due biscuits-soon chore close daily lobby schedule table trip unremind
        unsigned vote"""
    assert set(stored.split()) <= set(TIMERS)


def test_every_stored_vote_can_still_be_counted_as_it_was_put():
    stored = {
        "anyone": "payment purchase spending",
        "everyone": "handover repayment inheriting rule repeal switch pack",
        "majority": "admit promote",
        "forfeit": "forfeit",
        "seconded": "annul",
    }
    for threshold, kinds in stored.items():
        assert {MOTIONS[kind].threshold for kind in kinds.split()} == {threshold}
