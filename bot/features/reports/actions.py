from bot.framework.actions import Action

TODAY_PAGE = Action[int]("today")
SHARE = Action[()]("share")
# The number of the newest round to list.
HISTORY = Action[int]("history")
# A round's id, and a page.
DETAILS = Action[int, int]("details")
