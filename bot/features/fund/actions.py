from bot.framework.actions import Action, FormAction, Key, MotionKind, TimerKind
from bot.framework.gate import part
from bot.language import _

FUND = part("fund", _("Kitty"))

FUND_PAGE = Action[int]("fund")
BISCUITS_PAGE = Action[int]("biscuits")
MEMBERS_PAGE = Action[int]("members")
SETTLE_UP = Action[()]("settle-up")
# Whose, and the page.
STATEMENT = Action[str, int]("statement")
THEIR_STATEMENT = FormAction[()]("their-statement", _("Someone else's"))
# The month, like 202703, or 0 for the latest. Then the page.
ACCOUNTS = Action[int, int]("accounts")
SPEND = FormAction[()]("spend", _("Note a purchase"))
PAY_IN = FormAction[()]("pay-in", _("Pay into the tin"))
PAID_THEM = FormAction[()]("paid-them", _("I paid a colleague"))
# To whom.
PAID_PART = FormAction[str]("paid-part", _("I paid part of it"))
PAID_ME = FormAction[()]("paid-me", _("Someone paid me"))
WHIP_ROUND = FormAction[()]("whip", _("Call a whip-round"))
CHANGE_MEMBERS = FormAction[()]("change-members", _("Add or remove"))
TREASURER = FormAction[()]("treasurer", _("Treasurer"))
COUNT = FormAction[()]("count", _("Count the tin"))
CARRY_OVER = FormAction[()]("carry-over", _("Carry a balance over"))
GIVE_COST = FormAction[()]("cost", _("Give the cost"))
# A duty, or with 0 the oldest.
HAND_ON = FormAction[int]("hand-on", _("Hand it on"))
# The checksum of a leaver's balance.
HAND_ON_DEBT = FormAction[int]("hand-on-debt", _("Hand it on"))
# Each takes an entry's number.
ENTRY_PAGE = Action[int]("entry")
CORRECT = FormAction[int]("correct", _("Correct it"))
REFUND_PART = FormAction[int]("refund-of", _("Note a refund"))
WHIP_ROUND_PAID = Action[int]("whip-paid")
UNDO_ENTRY = Action[int]("undo-entry")
REFUND = Action[int]("refund")
# By the duty's id, and by its round's.
BOUGHT = Action[int]("bought")
BOUGHT_FOR = Action[int]("bought-for")
TAKE_DUTY = Action[int]("take-duty")
# It names the newest entry that the person has seen.
ALL_PAID = Action[int]("all-paid")

# An amount, and the newest entry that the person had made when they were asked.
INTO_THE_TIN = Action[int, int]("tin")
# To whom, and how much. Release 2's had no amount.
I_HAVE_PAID = Action[str, int]("repaid")
# In a button, for the tin.
TO_THE_TIN = "-"
REMIND = Action[()]("remind")
TAKE_BACK = Action[int]("take-back")
# 1 to join, and 0 to opt out.
MEMBERSHIP = Action[int]("member")
# How many to skip.
LEFTOVERS = Action[int]("leftovers")
# How to settle one of the things that leavers have left, and a checksum of which that is.
SETTLE_LEFTOVER = Action[str, int]("leftover")

# For all of a server's clubs.
NUDGES = TimerKind("kitty-nudges")
DUE_SOON = TimerKind("biscuits-soon")
DUE = TimerKind("biscuits-due")
REMINDERS = {kind: Key(kind) for kind in (DUE_SOON, DUE)}

OFFER = Key("biscuits-offer")

PAYMENT = MotionKind("payment", "anyone")
PURCHASE = MotionKind("purchase", "anyone")
HANDOVER = MotionKind("handover", "everyone")
REPAYMENT = MotionKind("repayment", "everyone", is_receipt=True)
# The treasurer is asked whether money went into the tin, or came out of it.
DEPOSIT = MotionKind("deposit", "everyone", is_receipt=True)
WITHDRAWAL = MotionKind("withdrawal", "everyone", is_receipt=True)
SPENDING = MotionKind("spending", "anyone")
INHERITING = MotionKind("inheriting", "everyone")
