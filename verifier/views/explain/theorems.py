"""Why a strategy wins for every N, or for which N it does not."""

from collections.abc import Iterator
from itertools import islice

from verifier.api.prove.claims import FailsForSome, HoldsForAll, Invariant, Theorem, Unsettled
from verifier.views.explain.capture import why_it_wins
from verifier.views.explain.escape import why_it_fails
from verifier.views.explain.phrases import Section
from verifier.views.prove.invariants import case_in_words
from verifier.views.prove.theorem import catches_in_words, endless_cases, rounds_in_words

_MOST_LINES = 12


def theorem_sections(verdict: Theorem) -> Iterator[Section]:
    if isinstance(verdict, Unsettled):
        yield Section("Why it is not settled", (f"The reason is that {verdict.reason}.",))
    elif isinstance(verdict, FailsForSome):
        yield _why_it_fails(verdict)
    claim, argument = verdict.claim, verdict.argument
    winning = claim.sizes if isinstance(verdict, HoldsForAll) else verdict.holding
    if argument is None or not winning:
        return
    paragraphs = []
    if claim.bunny == "flee":
        paragraphs.append(
            "A bunny that flees takes only some of the moves that an ordinary bunny may take. So it"
            " is enough to catch the ordinary bunny."
        )
    if argument.catches:
        paragraphs += _by_parity(verdict, argument)
    else:
        paragraphs += _by_invariant(argument)
    rounds = islice(rounds_in_words(claim, argument), _MOST_LINES)
    paragraphs.append(f"The rounds that this takes are {'; '.join(rounds)}.")
    yield Section(f"Why it wins for {winning.in_words(claim.sizes)}", tuple(paragraphs))
    example = argument.example
    if example is not None:
        story = why_it_wins(example.game, example.sequence.first(example.rounds))
        yield Section(f"For example, N = {len(example.game.board.holes)}", story.paragraphs)


def _why_it_fails(verdict: FailsForSome) -> Section:
    title = f"Why it fails for N = {verdict.smallest_failure}"
    if verdict.escape is None:
        return Section(title, ("z3 shows that a bunny is left. Its walk is too long to show.",))
    return Section(title, why_it_fails(verdict.escape))


def _by_parity(verdict: Theorem, argument: Invariant) -> Iterator[str]:
    yield (
        "Every move takes the bunny from an odd hole to an even one, or back. During a sweep the"
        " hunter does the same. So for the whole of a sweep, the distance between a bunny and the"
        " hunter is either always even or always odd."
    )
    yield (
        "A bunny at an even distance cannot get past the hunter: the distance changes by 0 or 2 in"
        " a round, so it would have to become 0. The sweep drives those bunnies ahead of it, and"
        " catches them where they run out of room. The other bunnies need a sweep of their own."
    )
    catches = islice(catches_in_words(verdict.claim, argument), _MOST_LINES)
    yield f"Follow the strategy's parts, or legs, in turn: {'; '.join(catches)}."


def _by_invariant(argument: Invariant) -> Iterator[str]:
    yield (
        "Where the bunny can be is a formula in N and in the round. The formula is true at the"
        " start, and if it is true before a round, then that round's checks and the bunny's move"
        " make it true after the round. So it is always true, and at the end it leaves no hole."
    )
    winning = [case for case in endless_cases(argument) if case.ending == "caught"]
    if winning:
        for_which_sizes, *lines = islice(case_in_words(winning[0]), _MOST_LINES)
        formula = "; ".join(lines)
        yield f"A leg is one part of the strategy. The formula {for_which_sizes} {formula}."
    if len(argument.cases) > 1:
        yield f"The N fall into {len(argument.cases):,} cases. z3 confirms such a formula for each."
