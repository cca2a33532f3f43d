"""Tries one mutant against its tests, in a forked process that ends with the verdict."""

import gc
import os
import pickle
import py_compile
import resource
import sys
import threading
import time
import traceback
from collections import defaultdict
from collections.abc import Callable, Iterator
from importlib.util import cache_from_source
from pathlib import Path
from shutil import rmtree
from types import CodeType, FunctionType
from typing import Any, NamedTuple, NoReturn

import pytest
from hypothesis import Phase, settings

from scripts.mutate_parts.mutants import Mutant

OURS = ("games", "storage", "bot", "tests")
_ANSWER = Path("answer.pickle")
_SCRATCH = Path("scratch")
_TICK = 0.05
_IDLE_TICKS = 200
_MEMORY = 8 * 2**30


class Verdict(NamedTuple):
    killed: bool
    why: str
    test: str = ""


def forked(work: Callable[[], object]) -> Any:
    """Returns what `work` returns or answers, in a process of its own."""
    sys.stdout.flush()
    _ANSWER.unlink(missing_ok=True)
    if not (child := os.fork()):
        try:
            answer(work())
        except BaseException:
            answer(SystemExit(traceback.format_exc()))
    os.waitpid(child, 0)
    result = pickle.loads(_ANSWER.read_bytes())
    if isinstance(result, SystemExit):
        raise result
    return result


def answer(result: object) -> NoReturn:
    sys.stdout.flush()
    _ANSWER.write_bytes(pickle.dumps(result))
    os._exit(0)


def run_pytest(args: list[str], plugin: object) -> int:
    plain = ["--assert=plain", "--capture=sys", f"--basetemp={_SCRATCH}"]
    unused = ["-pno:cacheprovider", "-pno:xdist", "-pno:hypothesispytest"]
    return pytest.main([*plain, *unused, *args], [_Setting(), plugin])


class _Setting:
    def pytest_sessionstart(self) -> None:
        settings.register_profile("unshrunk", settings(), phases=[Phase.explicit, Phase.generate])
        settings.load_profile("unshrunk")

    def pytest_collection_finish(self) -> None:
        for name, module in list(sys.modules.items()):
            file = name.split(".")[0] in OURS and getattr(module, "__file__", None)
            if file and not Path(file).is_relative_to(Path.cwd()):
                raise SystemExit(f"{name} was imported from {file}, which is outside the copy.")


class Trial:
    """Runs tests until one fails or hangs, or `patience` processor seconds have gone on them.

    No limit is by the wall clock, so a busy machine cannot make a test look hung.
    """

    def __init__(self, tests: dict[str, float], patience: float) -> None:
        self.tests, self.patience = tests, patience
        # A fork's processor time starts at nought, and importing takes a second or two of it.
        self.test, self.hung_at, self.give_up_at = "", 20.0, float("inf")

    def watch(self) -> None:
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
        threading.Thread(target=self._watch, daemon=True).start()

    def run(self, items: dict[str, pytest.Item]) -> NoReturn:
        self.give_up_at = time.process_time() + self.patience
        for test, cost in self.tests.items():
            self.test, self.hung_at = test, time.process_time() + 0.5 + 10 * cost
            if item := items.get(test):
                item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        answer(Verdict(False, "passed"))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> None:
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            # A test's own time limit is by the wall clock, so it proves nothing.
            killed = not call.excinfo.errisinstance(TimeoutError)
            answer(Verdict(killed, call.excinfo.typename, self.test))

    def _watch(self) -> None:
        idle, before = 0, 0.0
        while True:
            time.sleep(_TICK)
            used = time.process_time() - time.thread_time()
            idle, before = (idle + 1 if used - before < 0.0001 else 0), used
            if time.process_time() > self.hung_at or idle > _IDLE_TICKS:
                answer(Verdict(True, "hung", self.test))
            if time.process_time() > self.give_up_at:
                answer(Verdict(False, "out of patience"))


def try_from_import(mutant: Mutant, tests: dict[str, float], patience: float) -> Verdict:
    """Writes the mutant into the copy, and imports everything afresh."""
    if loaded := sys.modules.keys() & OURS:
        raise SystemExit(f"The mutant would not be imported, because {loaded} already is.")
    trial, path = Trial(tests, patience), Path(mutant.path)

    class Loop:
        def pytest_sessionstart(self, session: pytest.Session) -> None:
            session.config.pluginmanager.register(trial)

        def pytest_runtestloop(self, session: pytest.Session) -> None:
            if not session.testsfailed:
                trial.run({item.nodeid: item for item in session.items})

    def work() -> Verdict:
        sys.dont_write_bytecode = True
        sys.stdout = sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
        trial.watch()
        run_pytest(["--tb=no", *sorted({test.split("::")[0] for test in tests})], Loop())
        return Verdict(True, "cannot be imported")

    original = path.read_text()
    path.write_text(mutant.source())
    Path(cache_from_source(mutant.path)).unlink(missing_ok=True)
    try:
        return forked(work)
    finally:
        path.write_text(original)
        py_compile.compile(mutant.path)


class Loaded:
    """Holds the collected tests, and plants a mutant by changing the code of its function."""

    def __init__(self, session: pytest.Session) -> None:
        self.plugins = session.config.pluginmanager
        self.items = {item.nodeid: item for item in session.items}
        self.functions: dict[str, list[FunctionType]] = defaultdict(list)
        gc.unfreeze()
        for each in gc.get_objects():
            if type(each) is FunctionType:
                self.functions[each.__code__.co_filename].append(each)
        gc.freeze()

    def try_in_place(
        self, mutant: Mutant, tests: dict[str, float], patience: float
    ) -> Verdict | None:
        """Returns None if its function is not loaded."""
        file = str(Path(mutant.path).resolve())
        codes = {_place(each): each for each in _nested(compile(mutant.source(), file, "exec"))}
        swaps = [
            (function, codes[_place(function.__code__)])
            for function in self.functions[file]
            if function.__code__.co_firstlineno < mutant.body.start
            and any(line in mutant.body for *_, line in function.__code__.co_lines() if line)
        ]
        if not swaps or any(old.__code__.co_freevars != new.co_freevars for old, new in swaps):
            return None
        return self.run(tests, patience, swaps)

    def run(
        self, tests: dict[str, float], patience: float, swaps: list[tuple[FunctionType, CodeType]]
    ) -> Verdict:
        def work() -> NoReturn:
            for function, code in swaps:
                function.__code__ = code
            self.plugins.register(trial := Trial(tests, patience))
            trial.watch()
            trial.run(self.items)

        rmtree(_SCRATCH, ignore_errors=True)
        return forked(work)


def with_tests_loaded(tests: list[str], work: Callable[[Loaded], object]) -> Any:
    class Loop:
        def pytest_runtestloop(self, session: pytest.Session) -> NoReturn:
            session.config.pluginmanager.unregister(name="terminalreporter")
            answer(work(Loaded(session)))

    return forked(lambda: SystemExit(run_pytest(["-qq", *tests], Loop())))


def _place(code: CodeType) -> tuple[str, int]:
    return code.co_qualname, code.co_firstlineno


def _nested(code: CodeType) -> Iterator[CodeType]:
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield each
            yield from _nested(each)
