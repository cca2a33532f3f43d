"""The export's rounds and ledger as CSV files that a spreadsheet reads as they were meant."""

import csv
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from pathlib import Path

from storage.export import Document

Cell = str | int | Decimal | None
Names = Mapping[str, str]

_SPENDS = {"bought": 1, "spent": 1, "refunded": -1}
_STAND_INS = {"fund": "the kitty", "former": "a former player"}
# Where a spreadsheet would see a number, a date, a time or a truth value.
_A_VALUE = re.compile(
    r"(?i)true|false|(?=.*\d)(?:[\W\de]|[ap]m|(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*+)+"
)
# Where the list separator is a semicolon, a spreadsheet starts a new cell after each.
_A_FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠﹦﹢﹣﹫⁼⁺₌₊])')

ROUNDS = (
    "club", "round", "raised_utc", "turned_utc", "players", "dealers", "cards", "loser",
    "decided_by", "biscuits", "secret", "hash", "players_names", "dealers_names", "loser_name",
    "biscuits_names",
)  # fmt: skip
LEDGER = (
    "club", "entry", "made_utc", "author", "kind", "amount", "currency", "into_fund", "out_of_fund",
    "debtor", "reverses", "note", "shares", "author_name", "debtor_name", "shares_names",
    "refunds", "spent", "in_fund",
)  # fmt: skip


def write(document: Document, folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    clubs, names = list(document["clubs"]), document["names"]
    return [
        _write(folder / "rounds.csv", ROUNDS, _rounds(clubs, names)),
        _write(folder / "ledger.csv", LEDGER, _ledger(clubs, names)),
    ]


def _write(path: Path, header: Iterable[str], rows: Iterable[list[Cell]]) -> Path:
    # Without the byte-order mark, Excel guesses a legacy encoding.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(header)
        sheet.writerows([_inert(cell) for cell in row] for row in rows)
    return path


def _inert(cell: Cell) -> Cell:
    return _A_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell


def _people(*ids: str | None) -> str:
    """Writes ids as words, because a spreadsheet would round a Discord id to 15 digits."""
    return "; ".join(f"user {id}" if id[0].isdigit() else id for id in ids if id)


def _named(names: Names, *ids: str | None) -> str:
    return _as_text(
        "; ".join(
            names.get(id) or _STAND_INS.get(id.rpartition(":")[0]) or _people(id)
            for id in ids
            if id
        )
    )


def _as_text(words: str) -> str:
    return f"'{words}" if _A_VALUE.fullmatch(unicodedata.normalize("NFKC", words)) else words


def _when(instant: str) -> str:
    return instant.replace("T", " ").removesuffix("Z")


def _rounds(clubs: list[Document], names: Names) -> Iterator[list[Cell]]:
    for club in clubs:
        for round in club["rounds"]:
            draws = (
                "; ".join(f"{_people(id)} {card}" for id, card in draw.items())
                for draw in round["draws"]
            )
            yield [
                club["id"],
                round["number"],
                _when(round["raised_at"]),
                _when(round["turned_at"]),
                _people(*round["players"]),
                _people(*round["dealers"]),
                " / ".join(draws),
                _people(round["loser"]),
                round["decided_by"],
                _people(*round["biscuits"]),
                round["secret"],
                f"sha256:{round['hash']}",
                _named(names, *round["players"]),
                _named(names, *round["dealers"]),
                _named(names, round["loser"]),
                _named(names, *round["biscuits"]),
            ]


def _ledger(clubs: list[Document], names: Names) -> Iterator[list[Cell]]:
    for club in clubs:
        spent: dict[int, Decimal] = {}
        in_fund: defaultdict[str, Decimal] = defaultdict(Decimal)
        for entry in club["ledger"]:
            fund = sum(each["amount"] for each in entry["postings"] if each["account"] == "fund")
            amount, into, out = (
                Decimal(minor).scaleb(-entry["decimals"])
                for minor in (entry["amount"], max(fund, 0), max(-fund, 0))
            )
            shares = _shares(entry)
            in_fund[entry["currency"]] += into - out
            if entry["kind"] in _SPENDS:
                spent[entry["id"]] = amount * _SPENDS[entry["kind"]]
            elif entry["reverses"] in spent:
                spent[entry["id"]] = -spent[entry["reverses"]]
            yield [
                club["id"],
                entry["id"],
                _when(entry["made_at"]),
                _people(entry["author"]),
                entry["kind"],
                amount,
                entry["currency"],
                into,
                out,
                _people(entry["subject"]),
                entry["reverses"],
                _as_text(entry["note"]),
                "; ".join(f"{_people(id)} {share}" for id, share in shares.items()),
                _named(names, entry["author"]),
                _named(names, entry["subject"]),
                "; ".join(f"{_named(names, id)} {share}" for id, share in shares.items()),
                entry["refunds"],
                spent.get(entry["id"]),
                in_fund[entry["currency"]],
            ]


def _shares(entry: Document) -> dict[str, Decimal]:
    """Says what an entry charged each person. Releases 1 and 2 recorded it as debts."""
    old = {"bought": ("owes", "paid"), "spent": ("owes", "paid"), "whip-round": ("owes",)}
    signs = {"share": 1} | dict.fromkeys(old.get(entry["kind"], ()), -1)
    return {
        each["player"]: Decimal(each["amount"] * signs[each["account"]]).scaleb(-entry["decimals"])
        for each in entry["postings"]
        if each["account"] in signs
    }
