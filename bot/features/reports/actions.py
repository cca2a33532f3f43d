from bot.framework.actions import Action

TODAY_PAGE = Action[int]("today")
# A game and a period, with a hyphen between.
STATS = Action[str]("stats")
SHARE_STATS = Action[str]("share-stats")
SHARE = Action[()]("share")
# The number of the newest round to list.
HISTORY = Action[int]("history")
# A round's id, and a page.
DETAILS = Action[int, int]("details")
