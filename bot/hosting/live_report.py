"""Prints what `teabot doctor --live` has found: line by line, and then as a report to paste."""

import platform
import re
from collections.abc import Mapping

from bot.config import Config
from bot.hosting.platforms import secret_values
from bot.version import release

_IDS = re.compile(r"\b(\d{15,20}|[TCGUF](?=[A-Z]*\d)[A-Z0-9]{4,})\b")
OK, MEND, UNCHECKED = "ok", "MEND", "--"


class Report:
    def __init__(self, config: Config, faults: Mapping[str, str]) -> None:
        """`faults` are those that have been found and printed already."""
        self._secrets = secret_values(config)
        self._found = [(MEND, what, why) for what, why in faults.items()]
        self.about = ""

    @property
    def well(self) -> bool:
        return all(verdict != MEND for verdict, step, words in self._found)

    def add(self, verdict: str, step: str, words: str) -> None:
        print(f"{verdict:6}{step}: {words}", flush=True)
        self._found.append((verdict, step, words))

    def text(self) -> str:
        system = f"Python {platform.python_version()} on {platform.system()}"
        lines = [", ".join(filter(None, [release(), system, self.about]))]
        for heading, wanted in (("Worked", OK), ("Not checked", UNCHECKED)):
            if steps := [step for verdict, step, words in self._found if verdict == wanted]:
                lines.append(f"{heading}: {', '.join(steps)}")
        lines += [f"Failed: {step}: {why}" for verdict, step, why in self._found if verdict == MEND]
        text = "\n".join(lines)
        for secret in self._secrets:
            text = text.replace(secret, "…")
        return _IDS.sub("…", text)
