"""The playground in Chromium, from a local server, against its targets. Build it first."""

import statistics
import sys
import time

from benchmarks.measure import heading, row
from playground.build import SITE
from tests.playground.visitor import Visitor, served
from tests.views.page.browsers import Chromium

STRATEGIES = ("2..N-1, N-1..2", "2..N-1, N-1..3", "1..N, 2..N", "2..N-1 by 3, repeat", "bounce")
FIRST_TARGET = 10.0
LATER_TARGET = 0.5


def main() -> int:
    with served(SITE) as server, Chromium.started() as browser:
        visitor = Visitor(browser, server)
        started = time.perf_counter()
        browser.open(server.address)
        visitor.verdict()
        first = time.perf_counter() - started
        later = []
        for strategy in STRATEGIES:
            started = time.perf_counter()
            browser.tab.fill("#strategy", strategy)
            visitor.verdict()
            later.append(time.perf_counter() - started)
    heading("Verdict and stepper on 100 holes", "Seconds", "Target, s", "Met")
    cases = (
        ("the first, with nothing cached", first, FIRST_TARGET),
        ("after a keystroke, the median", statistics.median(later), LATER_TARGET),
        ("after a keystroke, the slowest", max(later), LATER_TARGET),
    )
    for name, seconds, target in cases:
        row(name, seconds, target, seconds <= target)
    return 0 if all(seconds <= target for _, seconds, target in cases) else 1


if __name__ == "__main__":
    sys.exit(main())
