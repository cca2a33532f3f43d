from bot.framework.actions import Action, FormAction
from bot.language import _

MY_PAGE = Action[()]("mine")
OFFICE_DAYS = FormAction[()]("days", _("Office days"))
# Whose time away. To change some, the ordinal of its last day follows.
GO_AWAY = FormAction[str]("go-away", _("Go away"))
CHANGE_AWAY = FormAction[str, int]("re-away", _("Change my dates"))
# A setting, and its value.
SET_MINE = Action[str, str]("me")
AWAY_PAGE = Action[int]("away")
# Whose time away, which change to it, and the ordinal of one day to put in its place, or 0.
UNDO_AWAY = Action[str, int, int]("unaway")
ERASE = Action[str]("erase")
