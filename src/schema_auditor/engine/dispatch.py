"""Offers each subject to each rule once, and keeps a rule's crash from costing the others."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cache, lru_cache
from itertools import chain, groupby, islice
from operator import attrgetter
from typing import NamedTuple

from schema_auditor.analysis.schema.index import Node, SchemaIndex
from schema_auditor.analysis.schema.params import Param
from schema_auditor.analysis.tokens.count import total_tokens
from schema_auditor.analysis.views import Server, Tool, derived
from schema_auditor.model.catalog import Catalog
from schema_auditor.model.finding import Issue
from schema_auditor.model.observation import Observation
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Rule, Skipped
from schema_auditor.model.text import printable, shorten
from schema_auditor.rules.declare import all_rules

_MOST_RELATED = 10
# Clients parse a tool that no model sees, and one that ignores `_meta.ui` would show its text.
_FOR_APP_TOOLS = ("spec", "safety")
_SCHEMA_RULES_ON_CLIENTS = ("array-without-items", "param-untyped", "required-not-declared")

Kind = tuple[Rule, int]
"""Equal for the issues of one rule that do the same to the same clients."""


class Part(IntEnum):
    """The first two divide the rules and share little work, so that two processes can take one each."""

    WORDING = 0
    FORM = 1
    CLIENTS = 2
    """Those that can say that a definition hurts a client."""

    def holds(self, rule: Rule) -> bool:
        if self is Part.CLIENTS:
            return rule.category in ("clients", "spec") or rule.id in _SCHEMA_RULES_ON_CLIENTS
        return (rule.category in ("clients", "cost", "spec")) == (self is Part.FORM)


class Raised(NamedTuple):
    rule: Rule
    index: int | None  # type: ignore[assignment]  # Shadows tuple.index, which nothing calls.
    issue: Issue


class Skip(NamedTuple):
    """A rule that did not judge a subject."""

    rule: str
    reason: str
    crashed: bool = False


def raised_kind(entry: Raised) -> Kind:
    # Equal facts are mostly one object, and to hash them would cost more than it saves.
    return entry.rule, id(entry.issue.clients)


@lru_cache(maxsize=1024)
def _shared(kinds: frozenset[Kind]) -> frozenset[Kind]:
    """One object for equal sets, which saves memory and comparing them."""
    return kinds


@dataclass(slots=True)
class Pass:
    """What some rules said. Those that see one tool alone leave `index` empty."""

    raised: list[Raised] = field(default_factory=list)
    skips: list[Skip] = field(default_factory=list)
    _kinds: frozenset[Kind] | None = field(default=None, compare=False)

    @property
    def kinds(self) -> frozenset[Kind]:
        """Of a finished pass."""
        if self._kinds is None:
            self._kinds = _shared(frozenset(map(raised_kind, self.raised)))
        return self._kinds

    def apply(self, rules: Iterable[Rule], subject: object, context: Context) -> None:
        for rule in rules:
            try:
                for issue in rule.check(subject, context):
                    self.raised.append(Raised(rule, issue.index, issue))
            except Skipped as skipped:
                self.skips.append(Skip(rule.id, str(skipped)))
            except Exception as crash:
                self.skips.append(Skip(rule.id, printable(shorten(repr(crash), 120)), crashed=True))


class RuleRun(NamedTuple):
    across: Pass
    """Of the rules on the server and on calls."""
    own: Sequence[tuple[Pass, ...]]
    """For each tool, its wording and its form. These last as long as its view."""

    @property
    def raised(self) -> Iterator[Raised]:
        yield from self.across.raised
        for index, halves in enumerate(self.own):
            for half in halves:
                yield from (Raised(rule, index, issue) for rule, _, issue in half.raised)

    @property
    def skips(self) -> list[Skip]:
        return [skip for one in self.passes for skip in one.skips]

    @property
    def passes(self) -> Iterator[Pass]:
        return chain([self.across], *self.own)


def run_rules(server: Server, context: Context, midway: Callable[[], None] = lambda: None) -> RuleRun:
    """All that follows `midway` is `derived`, so another process can do it."""
    across = Pass()
    _run_on_server(across, [rule for rule in _rules_on(Server) if rule.category != "cost"], server, context)
    _run_on_calls(across, server, context)
    midway()
    cost = run_on_cost(server, context)
    own = [_run_halves(tool, context) for tool in server.tools]
    return RuleRun(Pass(across.raised + cost.raised, across.skips + cost.skips), own)


@derived
def _run_halves(tool: Tool, context: Context) -> tuple[Pass, Pass]:
    return run_on_tool(tool, context, Part.WORDING), run_on_tool(tool, context, Part.FORM)


@derived
def run_on_cost(server: Server, context: Context) -> Pass:
    """The rules on the server that count tokens."""
    total_tokens(server.tools, context.model)  # Here, or each scratch view would count its own again.
    run = Pass()
    _run_on_server(run, [rule for rule in _rules_on(Server) if rule.category == "cost"], server, context)
    return run


def run_alone(alone: Server, context: Context, wanted: Callable[[Rule], bool], *parts: Part) -> RuleRun:
    """For a server of one tool: the `wanted` rules on the server, and these `parts` of those on a tool."""
    across = Pass()
    on_server = [rule for rule in all_rules().values() if rule.on is Server and wanted(rule)]
    _run_on_server(across, on_server, alone, context)
    return RuleRun(across, [tuple(run_on_tool(alone.tools[0], context, part) for part in parts)])


@derived
def client_issues(tool: Tool, context: Context) -> list[Issue]:
    """What an audit of this tool alone would say of any client."""
    run = run_alone(Server(Catalog([tool.raw]), [tool]), context, Part.CLIENTS.holds, Part.CLIENTS)
    return [issue for _, _, issue in run.raised if issue.clients]


def _run_on_server(run: Pass, on_server: list[Rule], server: Server, context: Context) -> None:
    if not server.is_huge:
        _run_together(run, on_server, server, context)
        return
    # All that is derived from it would not fit in memory, so each category frees its own.
    for _, rules in groupby(on_server, attrgetter("category")):
        _run_together(run, rules, Server(server.catalog, [tool.scratch() for tool in server.tools]), context)
        gc.collect()


def _run_together(run: Pass, rules: Iterable[Rule], server: Server, context: Context) -> None:
    positions = [index for index, tool in enumerate(server.tools) if not tool.is_app_only]
    shown = server.only(positions)
    for rule in rules:
        if rule.live and server.catalog.wire is None:
            run.skips.append(Skip(rule.id, "needs a live server"))
        elif shown is server or rule.category in _FOR_APP_TOOLS:
            run.apply([rule], server, context)
        else:
            (own := Pass(skips=run.skips)).apply([rule], shown, context)
            run.raised += (
                Raised(rule, None if index is None else positions[index], issue)
                for _, index, issue in own.raised
            )


def _run_on_calls(run: Pass, server: Server, context: Context) -> None:
    for rule in _rules_on(Observation):
        if server.catalog.probe is None:
            run.skips.append(Skip(rule.id, "needs a probe"))
            continue
        for call in server.catalog.probe.calls:
            (own := Pass(skips=run.skips)).apply([rule], call, context)
            run.raised += (Raised(rule, call.index, issue) for _, _, issue in own.raised)


@derived
def run_on_tool(tool: Tool, context: Context, part: Part) -> Pass:
    tool, run = tool.scratch(), Pass()
    run.apply(_rules_on(Tool, part), tool, context)
    on_param = _rules_on(Param, part)
    for param in tool.params:
        run.apply(on_param, param, context)
    watched = _watched(part)
    for schema in filter(None, (tool.input, tool.output)):
        for node in schema.nodes:
            run.apply(
                _node_rules(watched.intersection(node.schema), schema is tool.output, part), node, context
            )
    if tool.is_app_only:
        return Pass([raised for raised in run.raised if raised.rule.category in _FOR_APP_TOOLS])
    if tool.input and tool.input.uses:
        run.raised = [_with_uses(raised, tool.input) for raised in run.raised]
    return run


def _with_uses(raised: Raised, schema: SchemaIndex) -> Raised:
    """Relates a fault in a shared definition to the references to it."""
    around = (node for node in schema.holder_of(raised.issue.at).lineage() if node.parent)
    uses = tuple(islice((use.pointer for node in around for use in schema.uses.get(node, ())), _MOST_RELATED))
    return (
        raised._replace(issue=replace(raised.issue, related=raised.issue.related or uses)) if uses else raised
    )


@cache
def _rules_on(subject: type, part: Part | None = None) -> list[Rule]:
    rules = (rule for rule in all_rules().values() if rule.on is subject)
    return [rule for rule in rules if part is None or part.holds(rule)]


@cache
def _watched(part: Part) -> frozenset[str]:
    return frozenset(keyword for rule in _rules_on(Node, part) for keyword in rule.keywords)


@lru_cache(maxsize=4096)
def _node_rules(keywords: frozenset[str], is_output: bool, part: Part) -> list[Rule]:
    return [
        rule
        for rule in _rules_on(Node, part)
        if (rule.outputs or not is_output) and (not rule.keywords or not keywords.isdisjoint(rule.keywords))
    ]
