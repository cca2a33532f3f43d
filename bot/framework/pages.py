"""Private pages, which take each other's place and always have a way back.

A page's controls name it, as `<fund:1>spend`. So a deed is reported on top of that page, drawn
afresh, and any other view gains a button back to it.
"""

from collections.abc import Callable

from msgspec.structs import replace

from bot.chat.message import BUTTONS_IN_A_ROW, Button, Control, Menu, Message, line
from bot.framework.events import HOME
from bot.language import _


def split(action: str) -> tuple[str, str]:
    """Returns the page that a control is on, if any, and its own action."""
    page, _end, own = action[1:].partition(">")
    return (page, own) if action.startswith("<") else ("", action)


def way_back(page: str = HOME()) -> Button:
    return Button(_("Home") if page == HOME() else _("Back"), page)


def with_controls(message: Message, change: Callable[[Control], Control | None]) -> Message:
    rows = (tuple(filter(None, map(change, row))) for row in message.rows)
    return replace(message, rows=tuple(filter(None, rows)))


def tied(message: Message) -> Message:
    """Has each control name the message's page. Discord takes no two controls with one id."""
    seen: set[str] = set()

    def tie(control: Control) -> Control | None:
        if (action := f"<{message.page}>{split(control.action)[1]}") in seen:
            return None
        seen.add(action)
        return replace(control, action=action)

    return with_controls(message, tie)


def on_top(note: Message, page: Message) -> Message:
    lines = (*note.all_lines(), line(""), *page.lines)
    return replace(page, lines=lines, rows=(*note.rows, *page.rows))


def with_way_back(view: Message, page: str) -> Message:
    *rows, last = view.rows or [()]
    if len(last) == BUTTONS_IN_A_ROW or any(type(each) is Menu for each in last):
        rows, last = [*rows, last], ()
    return replace(view, rows=(*rows, (*last, way_back(page))), replaces=True)
