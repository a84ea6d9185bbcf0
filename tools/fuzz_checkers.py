"""Give the same forged and damaged proof files to both checkers, which must agree.

    python -m tools.fuzz_checkers [--files 1000000] [--seed 1] [--keep FOLDER]

They must give the same verdict, and name the same obligation. A finding becomes a test.
"""

import argparse
import sys
from collections import Counter
from itertools import islice
from pathlib import Path

from tests.checker.mutants import disagreement, files
from verifier import checker
from verifier.lean_checker.build import built_checker
from verifier.lean_checker.process import LeanChecker

SECONDS_FOR_A_FILE = 5
FILES_BETWEEN_REPORTS = 50_000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, default=Path("build/findings"), metavar="FOLDER")
    chosen = parser.parse_args()

    answers: Counter[str] = Counter()
    findings = 0
    with LeanChecker(built_checker(print)) as lean:
        for number, data in enumerate(islice(files(chosen.seed), chosen.files), 1):
            in_python = checker.check_bytes(data, SECONDS_FOR_A_FILE)[::2]
            in_lean = lean.judge(data, SECONDS_FOR_A_FILE)
            if disagreement(in_python, in_lean):
                findings += 1
                path = chosen.keep / f"{chosen.seed}-{number}.json"
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
                print(f"{path}: Python says {in_python}, and Lean {in_lean}", flush=True)
            else:
                answers[_kind_of_answer(in_python, in_lean)] += 1
            if number % FILES_BETWEEN_REPORTS == 0:
                print(f"{number:,} files, {findings:,} disagreements", flush=True)

    for answer, count in answers.most_common():
        print(f"{count:>11,} {answer}")
    print(f"{findings:>11,} disagreements")
    return 1 if findings else 0


def _kind_of_answer(in_python: tuple[str, str], in_lean: tuple[str, str | None]) -> str:
    if in_lean[0] != in_python[0]:
        return f"{in_python[0]} in Python, {in_lean[0]} in Lean"
    verdict, cause = in_python
    return f"refuted: {cause}" if verdict == "refuted" else verdict


if __name__ == "__main__":
    sys.exit(main())
