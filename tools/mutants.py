"""The mutants of a source file: copies of it that are each spoiled in one place.

mutmut's operators make most of them. `tools/mutate.py` runs the tests on them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import libcst as cst
from libcst.metadata import MetadataWrapper, WhitespaceInclusivePositionProvider
from mutmut.mutation.mutators import mutation_operators


@dataclass(frozen=True)
class Mutant:
    """The characters from `start` up to `end` of the source give way to `replacement`."""

    start: int
    end: int
    replacement: str
    # The numbers of the lines that change.
    lines: range
    # Such as "verifier/model/rules.py:12:4", and "a < b => a <= b".
    place: str
    change: str

    def applied_to(self, source: str) -> str:
        return source[: self.start] + self.replacement + source[self.end :]

    @property
    def drops_a_premise(self) -> bool:
        """Whether the mutant leaves out a whole call of the checker's `require` or `expect`."""
        return self.change.startswith(("require", "expect")) and self.change.endswith("=> pass")


def mutants_of(path: str) -> Iterator[Mutant]:
    source = Path(path).read_text()
    line_starts = list(accumulate(map(len, source.splitlines(keepends=True)), initial=0))
    wrapper = MetadataWrapper(cst.parse_module(source))
    spans = wrapper.resolve(WhitespaceInclusivePositionProvider)
    code_of = wrapper.module.code_for_node
    for node in _nodes_outside_annotations(wrapper.module):
        for variant in _variants(node):
            start, end = spans[node].start, spans[node].end
            yield Mutant(
                start=line_starts[start.line - 1] + start.column,
                end=line_starts[end.line - 1] + end.column,
                replacement=code_of(variant),
                lines=range(start.line, end.line + 1),
                place=f"{path}:{start.line}:{start.column}",
                change=f"{_on_one_line(code_of(node))} => {_on_one_line(code_of(variant))}",
            )


def _on_one_line(code: str) -> str:
    return " ".join(code.split())


def _nodes_outside_annotations(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    if isinstance(node, cst.Annotation):
        return
    yield node
    for child in node.children:
        yield from _nodes_outside_annotations(child)


def _variants(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    for kind, name, operator in mutation_operators:
        # One change to each string is enough.
        if isinstance(node, kind) and name not in ("string.lower", "string.upper"):
            yield from operator(node)
    # A forgotten obligation, or half of one, is the likeliest way to a false proof.
    if isinstance(node, cst.Expr) and isinstance(node.value, cst.Call):
        yield cst.Pass()
    if isinstance(node, cst.BooleanOperation):
        for half in (node.left, node.right):
            yield half.with_changes(lpar=[cst.LeftParen()], rpar=[cst.RightParen()])
