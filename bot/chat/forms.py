"""A form as the adapters see it: typed inputs, and what was entered in them."""

from typing import Literal, TypeAlias

from msgspec import Struct

Kind = Literal["text", "amount", "date", "time", "person", "people", "choice", "choices"]
# A list for people and choices. Pickers give dates as 2027-03-01, and times as 09:30.
Entry: TypeAlias = str | list[str]

# What fits in a Slack button's value, and in a Discord menu's.
LONGEST_DRAFT = 1100


class Input(Struct, frozen=True):
    name: str
    label: str
    kind: Kind
    value: Entry = ""
    # Each is a label and a value.
    choices: tuple[tuple[str, str], ...] = ()
    optional: bool = False
    hint: str = ""
    most: int = 100

    @property
    def takes_many(self) -> bool:
        return self.kind in ("people", "choices")

    @property
    def is_long(self) -> bool:
        return self.most > 200

    @property
    def values(self) -> list[str]:
        return self.value if isinstance(self.value, list) else [self.value] * bool(self.value)


class Question(Struct, frozen=True):
    """An open form. Its `edition` comes back with it, and shows whether it has gone stale."""

    title: str
    inputs: tuple[Input, ...]
    edition: str
