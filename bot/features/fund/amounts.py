"""Amounts of the club's money, in a typed line and in a form."""

import re
from collections.abc import Mapping
from functools import partial

from bot.chat.message import Text
from bot.features.fund.views.book import money
from bot.framework import fields, options
from bot.framework.context import Context
from bot.framework.fields import Field
from bot.language import _
from bot.language.catalogues import ENGLISH
from bot.language.currencies import spell_money
from bot.reading.languages import in_english
from bot.reading.money import LONGEST_NOTE, Line, read_amount, split_off_amount
from bot.reading.words import Unclear, fold, free_text, quoted
from games.refusal import Ambiguous
from storage import names, people
from storage.clubs import Club

_BARE = re.compile(r"[\d.,]+")
_MEASURES = r"[mc]?l|k?g|kilos?|lbs?|oz|lit(?:er|re|ro)n?s?|gram\w*|pints?|packs?|pfund|[ap]m"


def _locale(club: Club) -> str | None:
    """Picks the locale for amounts. English is written too many ways to settle what 1,234 is."""
    return club.locale or (None if club.language == ENGLISH else club.language)


def read(club: Club, text: str) -> int:
    return read_amount(text, club.money, _locale(club))


def written(club: Club, amount: int) -> str:
    return spell_money(amount, club.money, _locale(club))


def split(club: Club, text: str) -> Line:
    line = split_off_amount(text, club.money, _locale(club), club.language)
    # With no sign, two decimals can as well be a measure or a date.
    number = re.escape(fold(line.amount))
    other = rf"{number} (?:{_MEASURES})\b|\b(?:on|from|to) {number}"
    if (
        line.note
        and _BARE.fullmatch(line.amount)
        and re.search(other, in_english(text, club.language))
    ):
        return Line("", text, False)
    return line


def unsure(text: str) -> Ambiguous:
    return Ambiguous(
        "I could misread {typed}, so nothing has changed. The form keeps the amount apart.",
        typed=quoted(text),
    )


def _read_with_note(club: Club, text: str) -> tuple[int, str]:
    if not (line := split(club, text)).is_sure:
        raise unsure(text)
    try:
        amount = read(club, line.amount)
    except Unclear:
        # Its meanings would take the place of the note too.
        if line.note:
            raise unsure(text) from None
        raise
    note = _tidy(line.note)
    return amount, note and free_text(note, _("The note"), LONGEST_NOTE)


def read_line(ctx: Context, club: Club, text: str) -> tuple[int, str]:
    """A colleague's name in the note may mean that the money was theirs, or went to them."""
    amount, note = _read_with_note(club, text)
    if not note:
        return amount, note
    ids = [each.id for each in people.everyone_in(ctx.db, club.id) if each.id != ctx.user]
    known = " ".join([*ids, *(each.name for each in names.of(ctx.db, ids))])
    if {fold(each).removesuffix("'s") for each in note.split()} & {*fold(known).split()}:
        raise unsure(text)
    return amount, note


def draft(club: Club, typed: Mapping[str, str]) -> dict[str, str]:
    """Fills in a form with what was understood of a line."""
    line = split(club, typed.get("amount", ""))
    return {"amount": line.amount, "note": _tidy(line.note)}


def _tidy(note: str) -> str:
    return re.sub(r"(?i)^(?:for|on)\b|\b(?:for|at|cost)$", "", note).strip(" ,:")


def _preview(typed: str, given: Mapping[str, str], club: Club, now: float) -> Text:
    amount, note = _read_with_note(club, typed)
    return money(club, amount), f" ({note})" if note else None


def field(
    club: Club, label: str, name: str = "amount", value: str = "", *, optional: bool = False
) -> Field:
    example = written(club, 145 * 10 ** max(club.decimals - 2, 0))
    hint = _("In {currency}, like {example}", currency=club.currency, example=example)
    return fields.text(
        name, label, value, read=partial(read, club), kind="amount", hint=hint, optional=optional
    )


def note_field(label: str, value: str = "") -> Field:
    return fields.text("note", label, value, most=LONGEST_NOTE, optional=True)


def option(help: str, *, required: bool = True) -> options.Option:
    return options.words("amount", help, takes="loose", required=required, preview=_preview)
