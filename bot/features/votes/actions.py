from bot.framework.actions import Action, Key, TimerKind

# A vote's id, and yes or no.
VOTE = Action[int, str]("vote")
UNVOTE = Action[int, str]("unvote")
WITHDRAW = Action[int]("withdraw")
LAPSE = TimerKind("vote")
BALLOT = Key("vote")
