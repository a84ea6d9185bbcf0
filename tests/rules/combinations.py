"""Small random games under every combination of rules. The combinations come from `Game` itself."""

from dataclasses import MISSING, fields
from itertools import product
from random import Random
from typing import Literal, get_args, get_origin, get_type_hints

from strategies.sequence import CheckSequence
from tests.support import Rules, altered_tree
from verifier.model.game import Game

RULES = [field for field in fields(Game) if field.default is not MISSING]
# For each rule that is not a choice among names: how to draw a value on a board of so many holes.
_DRAWS = {
    "jump": lambda chance, holes: tuple(chance.sample(range(4), chance.randint(1, 2))),
    "stay_at": lambda chance, holes: (0,),
    "poison": lambda chance, holes: chance.choice([1, 1, 2, 3]),
    "hole_of": lambda chance, holes: (
        {state: chance.choice([0, 1, 2, 0, 1, 2, None]) for state in range(holes)} | {0: 0}
    ),
}


def _choices(rule):
    """A rule's names, or its default and a way to draw. A new rule with neither is a KeyError."""
    annotation = get_type_hints(Game)[rule.name]
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return rule.default, _DRAWS[rule.name]


ALL_COMBINATIONS = [
    {rule.name: value for rule, value in zip(RULES, values, strict=True) if value != rule.default}
    for values in product(*map(_choices, RULES))
]


def has_meaning(combination):
    needs_a_map = combination.get("bunny") == "flee" or combination.get("hunter") == "walk"
    return not ("hole_of" in combination and needs_a_map)


def can_differ(combination):
    """A bunny that may stay has no dead end."""
    return not ("dead_end" in combination and combination.get("bunny") == "stay")


COMBINATIONS = [each for each in ALL_COMBINATIONS if has_meaning(each) and can_differ(each)]


def name_of(combination):
    names = (name if callable(value) else value for name, value in combination.items())
    return "+".join(names) or "classic"


def random_games(combination, count, most_holes):
    """Each game by brute force, with the source of chance for whatever else the test draws."""
    chance = Random(name_of(combination))
    for _ in range(count):
        holes = chance.randint(1, most_holes)
        share_lost = 0.35 if "dead_end" in combination else 0.1
        graph, start = altered_tree(chance, holes, most_added=2, share_lost=share_lost)
        chosen = {
            name: value(chance, holes) if callable(value) else value
            for name, value in combination.items()
        }
        yield Rules(graph, start=start, **chosen), chance


def random_sequence(by_rules, checks, chance):
    """A sequence that the hunter can play, or now and then one that walking hunters cannot."""
    rounds, hunters = [], None
    for _ in range(chance.randint(1, 7)):
        if by_rules.hunter == "free" or chance.random() < 0.05:
            rounds.append(chance.choice(by_rules.all_rounds(checks)))
        else:
            hunters = chance.choice(sorted(by_rules.placings(checks, hunters)))
            rounds.append(tuple(set(hunters)))
    return CheckSequence(tuple(rounds), chance.choice([None, chance.randrange(len(rounds))]))
