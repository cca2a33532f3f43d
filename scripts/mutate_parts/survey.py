"""Runs the tests on the unchanged copy, to learn what each one reaches and costs."""

import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from coverage import Coverage

from scripts.mutate_parts.mutants import Mutant
from scripts.mutate_parts.trial import OURS, run_pytest

_IMPORTING = ""
# Tests import these, and they import the bot.
_TOOLS = ("scripts", "benchmarks")


@dataclass
class Survey:
    # The processor seconds of each test.
    costs: dict[str, float] = field(default_factory=dict)
    # By file and line, the tests that run it.
    reach: dict[str, dict[int, list[str]]] = field(default_factory=dict)
    libraries: list[str] = field(default_factory=list)

    def acts_on_import(self, mutant: Mutant) -> bool:
        return not mutant.body or _IMPORTING in self._reaching(mutant.path, mutant.body)

    def tests_for(self, mutant: Mutant) -> dict[str, float]:
        """Gives the tests that reach a mutant, quickest first, with their costs."""
        order = {test: self.costs[test] for test in self._tests(mutant.path, mutant.lines)}
        if self.acts_on_import(mutant):
            # Any test might use a constant, but those that run its file are likelier to.
            in_file = self._tests(mutant.path, range(sys.maxsize))
            rest = {test: cost * (3 if test in in_file else 9) for test, cost in self.costs.items()}
            order = rest | order
        return {test: self.costs[test] for test in sorted(order, key=order.__getitem__)}

    def _tests(self, path: str, lines: range) -> set[str]:
        return self._reaching(path, lines) - {_IMPORTING}

    def _reaching(self, path: str, lines: range) -> set[str]:
        by_line = self.reach.get(path, {})
        return {test for line in by_line if line in lines for test in by_line[line]}


def take_survey(tests: list[str], files: list[Path]) -> Survey:
    survey, coverage = Survey(), Coverage(data_file=None, include=[str(each) for each in files])

    class Watcher:
        def pytest_runtestloop(self, session: pytest.Session) -> bool:
            for item in _on_one_platform(session.items):
                coverage.switch_context(item.nodeid)
                began = time.process_time()
                # With no next item, each test makes its own shared fixtures, as in a trial.
                item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
                survey.costs[item.nodeid] = time.process_time() - began
            return True

    with coverage.collect():
        if (
            run_pytest(["-q", "-oconsole_output_style=classic", *tests], Watcher())
            != pytest.ExitCode.OK
        ):
            raise SystemExit("The tests fail with no mutant.")
    data = coverage.get_data()
    survey.reach = {str(each): data.contexts_by_lineno(str(each.resolve())) for each in files}
    survey.libraries = [name for name in sys.modules if name.split(".")[0] not in (*OURS, *_TOOLS)]
    return survey


def _on_one_platform(items: list[pytest.Item]) -> list[pytest.Item]:
    """Keeps each test's run on the console, or on Slack if it cannot be played there."""
    names = {item.nodeid for item in items}
    others = [("slack", "console"), ("discord", "console"), ("discord", "slack")]

    def has_a_quicker_twin(item: pytest.Item) -> bool:
        test, _, case = item.nodeid.partition("[")
        return any(
            slow in case and f"{test}[{case.replace(slow, quick)}" in names
            for slow, quick in others
        )

    return [item for item in items if not has_a_quicker_twin(item)]
