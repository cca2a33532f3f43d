from bot.framework.actions import Action, Key, MotionKind, TimerKind

FUND_PAGE = Action[int]("fund")
BISCUITS_PAGE = Action[int]("biscuits")
# By the duty's id, and by its round's.
BOUGHT = Action[int]("bought")
BOUGHT_FOR = Action[int]("bought-for")
# It names the newest entry that the person has seen.
ALL_PAID = Action[int]("all-paid")

DUE_SOON = TimerKind("biscuits-soon")
DUE = TimerKind("biscuits-due")
REMINDERS = {kind: Key(kind) for kind in (DUE_SOON, DUE)}

PAYMENT = MotionKind("payment", "anyone")
PURCHASE = MotionKind("purchase", "anyone")
HANDOVER = MotionKind("handover", "everyone")
