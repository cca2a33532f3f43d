"""Lists a file's mutants, with mutmut's operators.

mutmut's own runner passes over constants and decorated functions, which most handlers are.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

import libcst as cst
from libcst.metadata import CodeRange, MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

# A change of case does nothing to SQL, and elsewhere repeats the other change to a string.
_OPERATORS = [
    each for each in mutation_operators if each[1] not in ("string.lower", "string.upper")
]
_STATEMENTS = (cst.BaseSmallStatement, cst.BaseCompoundStatement, cst.MatchCase)


@dataclass(frozen=True)
class Mutant:
    path: str
    span: CodeRange
    new: str
    # A test that runs any of these lines reaches it.
    lines: range
    # The body of the outermost function that it is in, if any.
    body: range

    def source(self) -> str:
        before, after = self._around()
        return "".join([*before, self.new, *after])

    def __str__(self) -> str:
        before, after = self._around()
        changed = " ".join(f"{before[-1]}«{self.new}»{after[0]}".split())
        return f"{self.path}:{self.span.start.line}: {changed}"

    def _around(self) -> tuple[list[str], list[str]]:
        lines, start, end = (
            Path(self.path).read_text().splitlines(True),
            self.span.start,
            self.span.end,
        )
        return (
            [*lines[: start.line - 1], lines[start.line - 1][: start.column]],
            [lines[end.line - 1][end.column :], *lines[end.line :]],
        )


def mutants_of(path: Path) -> Iterator[Mutant]:
    wrapper = MetadataWrapper(cst.parse_module(path.read_text()), unsafe_skip_copy=True)
    spans = wrapper.resolve(PositionProvider)

    def lines(first: cst.CSTNode, last: cst.CSTNode) -> range:
        return range(spans[first].start.line, spans[last].end.line + 1)

    def walk(node: cst.CSTNode, above: list[cst.CSTNode], body: range) -> Iterator[Mutant]:
        if _is_a_type(node) or _is_wording(node, above):
            return
        chain = [*above, node]
        for changed in _changes(node, chain):
            new = wrapper.module.code_for_node(changed)
            if isinstance(node, cst.Match):
                new = indent(new, " " * spans[node].start.column).strip()
            statement = next(each for each in reversed(chain) if isinstance(each, _STATEMENTS))
            # A decorator is reached by whatever calls its function.
            last = statement if isinstance(statement, cst.FunctionDef) else node
            yield Mutant(str(path), spans[node], new, lines(statement, last), body)
        for child in node.children:
            is_body = isinstance(node, cst.FunctionDef) and child is node.body
            yield from walk(child, chain, body or (lines(child, child) if is_body else body))

    return walk(wrapper.module, [], range(0))


def _changes(node: cst.CSTNode, chain: list[cst.CSTNode]) -> Iterator[cst.CSTNode]:
    if isinstance(node, cst.Assign) and _is_a_type(node.value):
        return
    sentences = [arg for arg in getattr(node, "args", ()) if _is_wording(arg.value, chain)]
    for kind, _, operator in _OPERATORS:
        if isinstance(node, kind):
            for changed in operator(node):
                if all(arg in changed.args for arg in sentences):
                    yield changed


def _is_a_type(node: cst.CSTNode) -> bool:
    if isinstance(node, cst.Subscript):
        return _name(node.value) in ("Literal", "Callable")
    return isinstance(node, cst.Annotation)


def _is_wording(node: cst.CSTNode, above: list[cst.CSTNode]) -> bool:
    """Finds the text of a sentence: it is raised, refuses a move or is marked for translation."""
    if not isinstance(node, cst.BaseString) or " " not in cst.Module([]).code_for_node(node):
        return False
    calls = [_name(each.func) for each in above if isinstance(each, cst.Call)]
    raised = any(isinstance(each, cst.Raise) for each in above)
    return raised or (bool(calls) and calls[-1] in ("_", "ngettext", "TooLate", "IllegalMove"))


def _name(node: cst.CSTNode) -> str | None:
    return node.value if isinstance(node, cst.Name) else None
