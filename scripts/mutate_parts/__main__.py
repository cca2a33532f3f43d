"""Plants small faults in a copy of the source, and counts those that the tests catch.

    scripts/mutate games                # every mutant in games/, against tests/games
    scripts/mutate handlers --seed 2    # 200 from bot/features, less its views, and storage/

It needs Linux. It lists the survivors, with each change between « and ». `--again` keeps the last
run's kills and tries only the rest. With TMPDIR=/dev/shm, no test waits for the disk.

- A mutant that changes nothing counts as a survivor. Any change to the source draws a new sample.
- The mutants are mutmut's. The wording of sentences, types and changes of letter case are left
  out. SQL is altered only as a whole string, so a wrong WHERE is never planted.
- It stops if the tests fail on the copy with no mutant, if one of our modules is imported from
  elsewhere or too early, or if a test that made a kill also fails by itself.
- A mutant meets only the tests that reach it, quickest first, until one fails. A scenario runs on
  the console, or on Slack if the console cannot play it. A mutant that no test reaches survives.
- A mutant has limited processor time, `--patience`, and survives if that runs out. A decorator's
  can run out too soon, so try it `--again` with `--tests` naming the file that should kill it.
- A hang is a kill: ten times a test's usual processor time and half a second more, or none for
  10 s. A busy machine causes neither, and a test's own time-out is not a kill.
"""

import argparse
import gc
import json
import math
import os
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random
from shutil import copy
from tempfile import TemporaryDirectory
from typing import NamedTuple

from scripts.mutate_parts.mutants import Mutant, mutants_of
from scripts.mutate_parts.survey import take_survey
from scripts.mutate_parts.trial import Loaded, Verdict, forked, try_from_import, with_tests_loaded


class Target(NamedTuple):
    folders: list[str]
    tests: list[str]
    sample: int | None
    patience: float


_HANDLER_TESTS = [
    "tests/scenarios",
    "tests/storage",
    "tests/test_docs.py",
    "tests/bot/test_data_safety.py",
    "tests/bot/test_post_budget.py",
    "tests/bot/test_sending_pictures.py",
    "tests/bot/test_upkeep.py",
    # These play at random for longer than a mutant is given.
    "--ignore=tests/scenarios/test_properties.py",
    "--ignore=tests/scenarios/test_whole_office.py",
]
TARGETS = {
    "games": Target(["games"], ["tests/games"], None, 1),
    "handlers": Target(["bot/features", "storage"], _HANDLER_TESTS, 200, 20),
}


def main() -> None:
    parser = argparse.ArgumentParser("scripts/mutate", description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seed", type=int, default=1, help="chooses the sample")
    parser.add_argument("--sample", type=int, help="how many mutants to try")
    parser.add_argument("--patience", type=float, help="processor seconds for each mutant")
    parser.add_argument("--tests", nargs="+", help="the test files to use")
    parser.add_argument("--again", action="store_true", help="keep the last run's kills")
    args = parser.parse_args()
    given = {name: value for name, value in vars(args).items() if name in Target._fields and value}
    target = TARGETS[args.target]._replace(**given)

    log = Path(f".mutate_cache/{args.target}-{args.seed}.jsonl").resolve()
    log.parent.mkdir(exist_ok=True)
    kills = {name: each for name, each in _read(log).items() if each.killed} if args.again else {}
    log.write_text("".join(json.dumps(each) + "\n" for each in kills.items()))

    with TemporaryDirectory(prefix="teabot-mutants-") as folder:
        _move_to_a_copy(Path(folder).resolve())
        mutants = {str(each): each for each in _choose(target, args.seed)}
        _try_all([each for name, each in mutants.items() if name not in kills], target, log)
    verdicts = _read(log)
    _report({name: verdicts[name] for name in mutants})


def _move_to_a_copy(folder: Path) -> None:
    listed = subprocess.check_output(["git", "ls-files", "-co", "--exclude-standard"], text=True)
    for file in filter(Path.is_file, map(Path, listed.splitlines())):
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        copy(file, folder / file)
    sys.path[:] = [str(folder), *(each for each in sys.path if Path(each).resolve() != Path.cwd())]
    os.chdir(folder)


def _choose(target: Target, seed: int) -> list[Mutant]:
    files = sorted(file for folder in target.folders for file in Path(folder).rglob("*.py"))
    every = [
        mutant
        for file in files
        if "views" not in file.with_suffix("").parts
        for mutant in mutants_of(file)
    ]
    print(f"There are {len(every)} mutants.")
    Random(seed).shuffle(every)
    return every[: target.sample]


def _try_all(mutants: list[Mutant], target: Target, log: Path) -> None:
    files = sorted({Path(each.path) for each in mutants})
    survey = forked(partial(take_survey, target.tests, files))
    # Each fork then has only our own modules left to import.
    for name in survey.libraries:
        with suppress(ImportError):
            import_module(name)
    gc.freeze()

    def note(mutant: Mutant, verdict: Verdict) -> None:
        with log.open("a") as file:
            print(json.dumps((str(mutant), verdict)), file=file)

    def in_place(loaded: Loaded) -> list[Mutant]:
        left = []
        for mutant in mutants:
            if not (tests := survey.tests_for(mutant)):
                note(mutant, Verdict(False, "not reached"))
            elif not survey.acts_on_import(mutant) and (
                verdict := loaded.try_in_place(mutant, tests, target.patience)
            ):
                note(mutant, verdict)
            else:
                left.append(mutant)
        return left

    def false_killers(loaded: Loaded) -> list[str]:
        killers = sorted({each.test for each in _read(log).values()} & survey.costs.keys())
        return [
            each for each in killers if loaded.run({each: survey.costs[each]}, math.inf, []).killed
        ]

    for mutant in with_tests_loaded(target.tests, in_place):
        note(mutant, try_from_import(mutant, survey.tests_for(mutant), target.patience))
    if failing := with_tests_loaded(target.tests, false_killers):
        raise SystemExit(f"These fail by themselves with no mutant: {failing}")


def _read(log: Path) -> dict[str, Verdict]:
    return {name: Verdict(*each) for name, each in map(json.loads, log.read_text().splitlines())}


def _report(verdicts: dict[str, Verdict]) -> None:
    for name, verdict in sorted(verdicts.items()):
        if not verdict.killed:
            print(f"{name}  # {verdict.why}")
    print(dict(Counter(each.why for each in verdicts.values()).most_common()))
    killed = sum(each.killed for each in verdicts.values())
    print(f"{killed} of {len(verdicts)} mutants were killed: {killed / len(verdicts):.1%}")


main()
