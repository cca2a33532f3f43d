"""The export's rounds and ledger as CSV files that a spreadsheet reads as they were meant."""

import csv
import unicodedata
from collections.abc import Iterable, Iterator
from decimal import Decimal
from pathlib import Path

from storage.export import Document

Cell = str | int | Decimal | None

ROUNDS = (
    "club", "round", "raised_utc", "turned_utc", "players", "dealers", "cards", "loser",
    "decided_by", "biscuits", "secret", "hash",
)  # fmt: skip
LEDGER = (
    "club", "entry", "made_utc", "author", "kind", "amount", "currency", "into_fund", "out_of_fund",
    "debtor", "reverses",
)  # fmt: skip


def write(document: Document, folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    clubs = list(document["clubs"])
    return [
        _write(folder / "rounds.csv", ROUNDS, _rounds(clubs)),
        _write(folder / "ledger.csv", LEDGER, _ledger(clubs)),
    ]


def _write(path: Path, header: Iterable[str], rows: Iterable[list[Cell]]) -> Path:
    # Without the byte-order mark, Excel guesses a legacy encoding.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(header)
        sheet.writerows([_inert(cell) for cell in row] for row in rows)
    return path


def _inert(cell: Cell) -> Cell:
    formula = isinstance(cell, str) and unicodedata.normalize("NFKC", cell).lstrip().startswith(
        tuple("=+-@")
    )
    return f"'{cell}" if formula else cell


def _people(*ids: str | None) -> str:
    """Writes ids as words, because a spreadsheet would round a Discord id to 15 digits."""
    return "; ".join(f"user {id}" if id[0].isdigit() else id for id in ids if id)


def _when(instant: str) -> str:
    return instant.replace("T", " ").removesuffix("Z")


def _rounds(clubs: list[Document]) -> Iterator[list[Cell]]:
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
            ]


def _ledger(clubs: list[Document]) -> Iterator[list[Cell]]:
    for club in clubs:
        for entry in club["ledger"]:
            fund = sum(each["amount"] for each in entry["postings"] if each["account"] == "fund")
            amount, into, out = (
                Decimal(minor).scaleb(-entry["decimals"])
                for minor in (entry["amount"], max(fund, 0), max(-fund, 0))
            )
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
            ]
