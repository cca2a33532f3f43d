"""What a terminal shows of the room: messages as text, with numbered buttons."""

from collections.abc import Callable, Iterable
from datetime import timedelta

from babel.dates import format_timedelta
from rich.console import Console
from rich.text import Text

from bot.chat.message import Bold, Code, Control, Line, Mention, Menu, Span, When
from bot.console import images
from bot.console.shown import Shown
from bot.console.text import line_text, span_text

_MARGIN = 2
_STYLES: dict[type, str] = {Bold: "bold", Code: "cyan", Mention: "magenta"}


def _words(span: Span, now: float, language: str) -> str:
    """A terminal shows no clock, so a time that is near is given as a wait."""
    if isinstance(span, When) and span.style == "soon" and 0 < span.at - now < 3600:
        wait = timedelta(seconds=round(span.at - now))
        return format_timedelta(wait, threshold=1.9, add_direction=True, locale=language or "en")
    return span_text(span, now, language)


class Screen:
    def __init__(self, console: Console, now: Callable[[], float]) -> None:
        self.console, self._now = console, now
        # By its number less one: a control, and for a menu's choice its value.
        self.numbered: list[tuple[Shown, Control, str | None]] = []
        self._printed: dict[int, tuple[tuple[Line, ...], list[Control]]] = {}
        self._pictured: dict[int, str] = {}
        self.shows_edits = self.shows_paths = True
        self._held: dict[int, Shown] | None = None

    def hold(self) -> None:
        """From now on messages wait for `catch_up`, which prints each once, as it then stands."""
        self._held = self._held or {}

    def catch_up(self) -> None:
        # A person's own panel comes last, beside the prompt.
        for shown in sorted((self._held or {}).values(), key=lambda each: each.to is not None):
            self._print(shown)
        self._held = {}

    def release(self) -> None:
        self.catch_up()
        self._held = None

    def show(self, shown: Shown) -> None:
        if self._held is None:
            self._print(shown)
        else:
            self._held[shown.id] = shown

    def heading(self, title: str) -> None:
        self.console.print()
        self.console.rule(Text(title, "bold"), align="left", style="dim")

    def tell(self, words: str) -> None:
        self.console.print(Text(words, "dim"))

    def show_choices(self, shown: Shown, menu: Menu) -> None:
        choices = (self._number(shown, menu, *each) for each in menu.choices)
        self.console.print(*self._in_rows(choices), sep="\n")

    def _number(self, shown: Shown, control: Control, label: str, value: str | None = None) -> Text:
        self.numbered.append((shown, control, value))
        arrow = " ▾" if isinstance(control, Menu) and value is None else ""
        style = "bold reverse green" if getattr(control, "primary", False) else "green"
        return Text(f"[{len(self.numbered)} {label}{arrow}]", style)

    def _in_rows(self, buttons: Iterable[Text]) -> list[Text]:
        """Wrapping at any space would cut a button in half."""
        rows: list[Text] = []
        for button in buttons:
            if rows and rows[-1].cell_len + button.cell_len + _MARGIN < self.console.width:
                rows[-1] = Text(" ").join([rows[-1], button])
            else:
                rows.append(button)
        return rows

    def _print(self, shown: Shown) -> None:
        if shown.message is None:
            return
        before = self._printed.get(shown.id) if shown.to is None else None
        self._printed[shown.id] = shown.message.all_lines(), shown.controls()
        if before and not self.shows_edits:
            return
        # A terminal cannot edit what has scrolled by, so an edit shows what is new in it.
        old_lines, old_controls = before or ((), [])
        margin = Text("↻ " if before else "┆ " if shown.to else "┃ ", "dim" if before else "yellow")
        now = self._now()
        rows = [
            Text.assemble(
                *(
                    (_words(span, now, shown.message.language), _STYLES.get(type(span), ""))
                    for span in line
                )
            )
            for line in shown.message.all_lines()
            if line not in old_lines
        ]
        fresh = [each for each in shown.controls() if each not in old_controls]
        rows += self._in_rows(self._number(shown, each, each.label) for each in fresh)
        if before is None:
            where = [
                text
                for text, so in (("only you see this", shown.to), ("in the thread", shown.thread))
                if so
            ]
            self.console.print(Text(f"\n({', '.join(where)})" if where else "", "dim"))
        for row in rows:
            for part in row.wrap(self.console, self.console.width - _MARGIN):
                self.console.print(margin + part)
        if (picture := shown.message.picture) and self._pictured.get(shown.id) != picture.ref:
            self._pictured[shown.id] = picture.ref
            if inline := images.escape_for(picture.ref):
                print(inline, file=self.console.file)
            else:
                # A terminal that cannot show it gets its words.
                alt = line_text(picture.alt, now, shown.message.language)
                for row in Text(alt).wrap(self.console, self.console.width - _MARGIN):
                    self.console.print(margin + row)
                if self.shows_paths:
                    self.console.print(Text(f"  picture: {picture.ref}", "dim"), soft_wrap=True)
