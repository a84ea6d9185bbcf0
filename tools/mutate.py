"""Mutation testing of the checker, the rules and propagation: see docs/mutation-testing.md.

mutmut's runner is not used: it leaves constants and decorated functions alone, and rewrites
checker.py into a file that cannot run on its own.
"""

import argparse
import gc
import os
import resource
import shutil
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FrameType, ModuleType
from typing import Any, NoReturn

import pytest
from _pytest.runner import runtestprotocol

from tools.mutants import Mutant, mutants_of

CHECKER_TESTS = [
    "tests/checker",
    "--ignore=tests/checker/test_in_lean.py",
    # This test reads the checker's text, so it would fail for mutants that change no result.
    "--deselect=tests/checker/test_obligations.py::test_every_obligation_is_forged_and_specified",
]
REACH_TESTS = ["tests/reach", "--ignore=tests/reach/test_verify.py"]
RULES_TESTS = [
    "tests/rules/test_every_combination.py::test_reachable_sets",
    "tests/rules/test_properties.py",
]
TESTS = {
    "verifier/checker.py": CHECKER_TESTS,
    "verifier/model/rules.py": RULES_TESTS,
    "verifier/reach/propagation.py": REACH_TESTS,
    "verifier/model/flight.py": REACH_TESTS,
    "verifier/reach/decide.py": REACH_TESTS,
}
MEMORY_BYTES = 2**31
# A test may take so many seconds of CPU time, and so many times what it takes without a mutant.
SPARE_SECONDS = 0.3
SLOWDOWN = 5
# `--quick` leaves out the tests that take more CPU time than this.
QUICK_SECONDS = 0.15


def module_at(path: str) -> ModuleType:
    return import_module(path.removesuffix(".py").replace("/", "."))


def install(path: str, source: str) -> None:
    """Put the source in the module's place, also where its names have been imported."""
    Path(path).write_text(source)
    module = module_at(path)
    # The old values are kept alive, so that nothing else can get one of their ids.
    old_values = dict(vars(module))
    name_by_id = {
        id(value): name
        for name, value in old_values.items()
        if getattr(value, "__module__", None) == module.__name__
    }
    exec(compile(source, path, "exec"), vars(module))
    for name, importer in list(sys.modules.items()):
        if name.startswith(("verifier.", "tests.")):
            for alias, value in list(vars(importer).items()):
                if id(value) in name_by_id:
                    setattr(importer, alias, getattr(module, name_by_id[id(value)]))


def passes(test: pytest.Item) -> bool:
    # Describing a failure takes longer than finding it.
    test._repr_failure_py = lambda *_, **__: ""  # type: ignore[method-assign]
    return not any(report.failed for report in runtestprotocol(test, log=False))


def lines_run_by(test: pytest.Item, module: ModuleType) -> set[int]:
    """The numbers of the module's lines that the test runs in this process."""
    lines = set()

    def record(frame: FrameType, event: str, _: object) -> Any:
        if frame.f_globals is not vars(module):
            return None
        if event == "line":
            lines.add(frame.f_lineno)
        return record

    sys.settrace(record)
    try:
        passes(test)
    finally:
        sys.settrace(None)
    return lines


class Trial:
    """A pytest plugin that collects the tests once, and forks for each mutant."""

    def __init__(self, path: str, is_chosen: Callable[[Mutant], bool], quick: bool) -> None:
        self.path = path
        self.is_chosen = is_chosen
        self.quick = quick
        self.fates = Counter[str]()
        # In the order in which they are tried.
        self.tests: list[pytest.Item] = []
        self.seconds: dict[pytest.Item, float] = {}
        self.lines: dict[pytest.Item, set[int]] = {}

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.testsfailed:
            pytest.exit("the tests cannot be collected")
        if not Path(import_module("verifier").__path__[0]).samefile("verifier"):
            pytest.exit("the tests do not import the copy")
        self.measure(session.items)
        original = Path(self.path).read_text()
        chosen = list(filter(self.is_chosen, mutants_of(self.path)))
        # Otherwise each child's garbage collector would copy the memory that it shares with us.
        gc.freeze()
        if self.fate(original, list(self.tests)) != "survived":
            pytest.exit("the unchanged source does not survive")
        for mutant in chosen:
            fate = self.fate(mutant.applied_to(original), self.tests_for(mutant))
            self.fates[fate] += 1
            if fate != "killed":
                print(f"{fate}\t{mutant.place}\t{mutant.change}", flush=True)
        Path(self.path).write_text(original)
        return True

    def measure(self, tests: list[pytest.Item]) -> None:
        """Find how long each test takes without a mutant, and which lines it runs."""
        for test in tests:
            began = time.process_time()
            if not passes(test):
                pytest.exit(f"{test.nodeid} fails without a mutant")
            seconds = time.process_time() - began
            if seconds <= QUICK_SECONDS or not self.quick:
                self.seconds[test] = seconds
                self.lines[test] = lines_run_by(test, module_at(self.path))
        self.tests = sorted(self.seconds, key=self.seconds.__getitem__)

    def tests_for(self, mutant: Mutant) -> list[pytest.Item]:
        """The tests that run a changed line. A line that none runs, such as a constant's, gets
        all of them.
        """
        tests = [test for test in self.tests if not self.lines[test].isdisjoint(mutant.lines)]
        return tests or list(self.tests)

    def fate(self, source: str, tests: list[pytest.Item]) -> str:
        reader, writer = os.pipe()
        child = os.fork()
        if child == 0:
            self.run_in_child(source, tests, writer)
        os.close(writer)
        with os.fdopen(reader, "rb") as progress:
            tests_begun = len(progress.read())
        _, status = os.waitpid(child, 0)
        code = os.waitstatus_to_exitcode(status)
        if code == 0:
            return "survived"
        if tests_begun > 0:
            # The next mutant is close by, so the same test is likely to kill it.
            killer = tests[tests_begun - 1]
            self.tests.remove(killer)
            self.tests.insert(0, killer)
        return "timed out" if code == -signal.SIGPROF else "killed"

    def run_in_child(self, source: str, tests: list[pytest.Item], progress: int) -> NoReturn:
        """Exit with 0 if every test passes. A byte goes to `progress` as each test begins."""
        try:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            install(self.path, source)
            for test in tests:
                os.write(progress, b".")
                signal.setitimer(signal.ITIMER_PROF, SPARE_SECONDS + SLOWDOWN * self.seconds[test])
                if not passes(test):
                    os._exit(1)
            os._exit(0)
        finally:
            os._exit(1)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", default=list(TESTS), help="by default, all of them")
    parser.add_argument("--only", type=Path, help="an earlier output: try just the mutants in it")
    parser.add_argument("--quick", action="store_true", help="leave out the slower tests")
    parser.add_argument(
        "--premises", action="store_true", help="just drop each of the checker's premises in turn"
    )
    options = parser.parse_args()
    for path in options.files:
        if path not in TESTS:
            parser.error(f"{path} is not one of {', '.join(TESTS)}")
    if options.premises:
        options.files = ["verifier/checker.py"]
    return options


def main() -> int:
    options = read_options()
    listed = None
    if options.only:
        # Each line of an output is a fate, a tab, and then the mutant.
        listed = {line.partition("\t")[2] for line in options.only.read_text().splitlines()}

    def is_chosen(mutant: Mutant) -> bool:
        if options.premises and not mutant.drops_a_premise:
            return False
        return listed is None or f"{mutant.place}\t{mutant.change}" in listed

    root = Path(__file__).resolve().parents[1]
    # A cached mutant could be taken for the next one, and threads do not survive a fork.
    sys.dont_write_bytecode = True
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with TemporaryDirectory() as copy:
        for folder in ("docs", "strategies", "tests", "verifier"):
            shutil.copytree(root / folder, Path(copy, folder))
        shutil.copy(root / "pyproject.toml", copy)
        os.chdir(copy)
        for path in options.files:
            trial = Trial(path, is_chosen, options.quick)
            quiet = ["-qq", "--assert=plain", "--capture=no", "-p", "no:cacheprovider"]
            code = pytest.main([*quiet, f"--basetemp={copy}/tmp", *TESTS[path]], [trial])
            if code != 0:
                return code
            print(f"{path}: {trial.fates.total()} mutants, {dict(trial.fates)}", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
