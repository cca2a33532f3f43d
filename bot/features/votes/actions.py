from bot.framework.actions import Action, Key, TimerKind

VOTES_PAGE = Action[()]("votes")
# A vote's id, and yes or no.
VOTE = Action[int, str]("vote")
UNVOTE = Action[int, str]("unvote")
WITHDRAW = Action[int]("withdraw")
BALLOTS_PAGE = Action[int]("ballots")
LAPSE = TimerKind("vote")
REMIND = TimerKind("vote-reminder")
BALLOT = Key("vote")
