"""Queries for a lexical tool search, and how they fared."""

from schema_auditor.model.frozen import frozen

LOADED = 5
"""How many results a client's tool search loads, at most."""


@frozen
class Query:
    text: str
    expected: str | None = None


@frozen
class Hit:
    tool: str
    score: float


@frozen
class QueryResult:
    query: str
    expected: str | None
    rank: int | None
    """From 1. None where no tool was expected, or the expected one matched no word."""
    top: tuple[Hit, ...]
    unmatched: tuple[str, ...]
    """The query's words that no tool has."""
    missing_from_expected: tuple[str, ...]
    """The query's words that the expected tool lacks, `unmatched` included."""


@frozen
class SearchReport:
    tools: int
    results: tuple[QueryResult, ...]
    top_five_rate: float | None
    """0 to 1. None where no tool was expected, or with five tools or fewer, where only the rank tells."""
