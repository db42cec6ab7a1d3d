"""Token counts for tools and text, by the model's API name."""

import sys
from collections.abc import Iterable
from itertools import accumulate, pairwise

from schema_auditor.analysis.tokens.billed import billed_fields, billed_text
from schema_auditor.analysis.tokens.model_names import nearest_model
from schema_auditor.analysis.tokens.models import MODELS, Model
from schema_auditor.analysis.views import Server, Tool, derived
from schema_auditor.model.tokens import FieldTokens, TokenReport, ToolTokens

HAS_CTOK = sys.version_info >= (3, 12)
"""The same condition installs it."""

LONGEST_COUNTED = 500_000
"""A text of more characters is estimated from samples."""
_SAMPLES = 25
_SAMPLE_SIZE = 4_000


def check_model(name: str) -> Model:
    return MODELS[nearest_model(name)[0]]


def total_tokens(tools: Iterable[Tool], model: str) -> int:
    return sum(measure(tool, model)[0] for tool in tools)


def text_tokens(text: str, model: str) -> int:
    facts = check_model(model)
    if len(text) <= LONGEST_COUNTED:
        return _count(text, facts)
    step = len(text) // _SAMPLES
    sampled = sum(_count(text[n * step : n * step + _SAMPLE_SIZE], facts) for n in range(_SAMPLES))
    return sampled * len(text) // (_SAMPLES * _SAMPLE_SIZE)


def tool_tokens(tool: Tool, model: str) -> int:
    return measure(tool, model)[0]


@derived
def instruction_tokens(server: Server, model: str) -> int:
    instructions = server.catalog.server.instructions or ""
    start = instructions[:LONGEST_COUNTED]
    return text_tokens(start, model) * len(instructions) // len(start) if start else 0


def token_report(tools: list[Tool], model: str, *, by_field: bool) -> TokenReport:
    facts = check_model(model)
    method, error, exact = _method(facts)
    relative, is_recorded = nearest_model(model)
    if not is_recorded:
        method, exact = f"estimate: counted like {relative}", False
        error = "No recording covers this model, so the error is unknown."
    if any(measure(tool, model)[1] for tool in tools):
        error, exact = f"{error} Tools of over {LONGEST_COUNTED:,} characters were sampled.", False
    costs = tuple(_cost(tool, tool.label(index), model, by_field) for index, tool in enumerate(tools))
    total = sum(cost.tokens for cost in costs)
    return TokenReport(model, method, exact, error, total, facts.overhead if tools else 0, costs)


@derived
def _cost(tool: Tool, label: str, model: str, by_field: bool) -> ToolTokens:
    return ToolTokens(label, tool_tokens(tool, model), _fields(tool, model) if by_field else ())


@derived
def measure(tool: Tool, model: str) -> tuple[int, bool]:
    """The tool's tokens, and whether they come from samples."""
    if tool.is_app_only:
        return 0, False
    facts = check_model(model)
    text = billed_text(tool, facts)
    line_break = facts.provider == "anthropic"
    return text_tokens(text, model) + line_break, len(text) > LONGEST_COUNTED


def _fields(tool: Tool, model: str) -> tuple[FieldTokens, ...]:
    total = tool_tokens(tool, model)
    parts = [part for part in billed_fields(tool, check_model(model)) if part[2]]
    sums = list(accumulate((text_tokens(text, model) for _, _, text in parts), initial=0))
    # Estimated parts can come to more than their whole; then each gives up its share.
    if sums[-1] > total:
        sums = [so_far * total // sums[-1] for so_far in sums]
    labels = [*((field, pointer) for field, pointer, _ in parts), ("other", "")]
    return tuple(
        FieldTokens(field, pointer, after - before)
        for (field, pointer), (before, after) in zip(labels, pairwise([*sums, total]), strict=True)
    )


def _count(text: str, model: Model) -> int:
    if model.vocabulary is None:
        from schema_auditor.analysis.tokens import o200k

        return o200k.count(text)
    if HAS_CTOK:
        from schema_auditor.analysis.tokens import claude

        return claude.count(text, model.vocabulary.ctok_family)
    from schema_auditor.analysis.tokens import estimate

    return estimate.count(text, model.vocabulary.weights)


def _method(model: Model) -> tuple[str, str, bool]:
    """Its name, its error as docs/tokens.md measures it, and whether it is exact."""
    if model.provider == "openai":
        return "estimate: o200k_base on OpenAI's rendering", "Median error 1% on public recordings.", False
    if model.provider == "google":
        return "rough: o200k_base on compact JSON", "Median error 8% on public recordings.", False
    if HAS_CTOK:
        return "exact: ctok on Claude's rendering", "No error on 19 recorded MCP servers.", True
    return (
        "estimate: from the shape of the text; run on Python 3.12 or later for the exact count",
        "Median error about 3%.",
        False,
    )
