"""What a parameter is for, as far as its name and schema tell."""

from collections import defaultdict
from functools import lru_cache

from schema_auditor.analysis.schema.params import Param, Shape
from schema_auditor.analysis.text.lexicon.names import (
    FRAMEWORK_NAMES,
    LIMITERS,
    LISTED,
    NARROWING,
    NOT_COUNTED,
    OPERATIONS,
    PAGING,
    POSITIONS,
    RESOURCES,
    SAME_ARGUMENT,
    SEARCH_WORDS,
)
from schema_auditor.analysis.text.words import bare_name, last_word, singular, split_identifier
from schema_auditor.analysis.views import Server, Tool, derived
from schema_auditor.model.json_value import is_number

# Letters that explain one another.
_SETS = ({"x", "y"}, {"r", "g", "b"}, {"w", "h"})
_OPERANDS = {"a", "b"}
# Zod writes JavaScript's largest safe integer as the maximum of every integer that has none.
_NO_REAL_BOUND = 2**53 - 1


@lru_cache(maxsize=4096)
def is_limit(name: str) -> bool:
    """Says how many results to return: `limit`, `per_page`, `maxResults`, `top_k`."""
    said = split_identifier(name)
    if not said or not NOT_COUNTED.isdisjoint(said):
        return False
    return (
        said[-1] == "limit"
        or "".join(said).endswith(("perpage", "pagesize", "pagelen"))
        or (said[0] in LIMITERS and said[-1] in LISTED and len(said) == 2 and said[-1] != "size")
    )


def leads_to_more(name: str) -> bool:
    """A page, a position or the end of a window of time."""
    said = split_identifier(name)
    return not is_limit(name) and not PAGING.isdisjoint(said)


def narrows_results(name: str) -> bool:
    """A limit, a page or anything else that lets a caller ask for less."""
    said = split_identifier(name)
    is_a_position = (
        said[:1] == ("next",)
        or not POSITIONS.isdisjoint(said[-1:])
        or said in (("start", "at"), ("start", "index"))
    )
    return is_a_position or is_limit(name) or said[:2] == ("limit", "per") or not NARROWING.isdisjoint(said)


def holds_search_words(name: str) -> bool:
    """`q`, `searchTerms`, `keyword`."""
    return singular(last_word(name)) in SEARCH_WORDS


def picks_operation(name: str) -> bool:
    """Says which of several things the tool does: `action`, `httpMethod`."""
    return last_word(name) in OPERATIONS


def are_http_methods(values: list[str]) -> bool:
    """`get` and `post` may be the actions of a blog, but not beside `put` or `patch`."""
    lowered = set(map(str.lower, values))
    return {"GET", "POST"} <= set(values) or ({"get", "post"} <= lowered and bool(lowered & {"put", "patch"}))


def resource_kind(name: str) -> str | None:
    """ "path", "command" or "URL", where the name ends in a word for one."""
    return RESOURCES.get(last_word(name))


def is_leaked(found: Param) -> bool:
    """An argument of the handler that was meant for the framework. One that the author described is not."""
    if found.depth > 1 or found.node.schema.get("description"):
        return False
    # Python's own *args and **kwargs come out required, and with the type of one member.
    if found.name == "args":
        return "kwargs" in found.owner.properties and "array" not in found.types
    if found.name == "kwargs" and "object" in found.types and not found.required:
        return False
    if found.name == "context":
        return any(facet.key == "Context" and "object" in facet.types for facet in found.facets[1:])
    return found.name.strip("_*") in FRAMEWORK_NAMES


@derived
def own_params(tool: Tool) -> list[Param]:
    """The parameters that the author meant to offer."""
    leaked = {found for found in tool.top_params if is_leaked(found)}
    return [found for found in tool.params if found.outermost not in leaked]


@derived
def offered(tool: Tool) -> list[Param]:
    """The top-level parameters, or the fields of an object that is the only one."""
    params = own_params(tool)
    top = [found for found in params if found.depth == 1]
    is_wrapped = len(top) == 1 and top[0].properties and not top[0].node.schema.get("description")
    return [found for found in params if found.depth == 2] if is_wrapped else top


def is_free_text(shape: Shape) -> bool:
    """A string that may hold anything."""
    return (
        shape.types == {"string"}
        and not shape.branches
        and not (shape.holder("enum") or shape.holder("const") or shape.holder("pattern"))
    )


def ceiling_of(shape: Shape) -> float | None:
    """The upper bound that the schema puts on a number."""
    bounds = (shape.get("maximum"), shape.get("exclusiveMaximum"))
    return next((bound for bound in bounds if is_number(bound) and bound < _NO_REAL_BOUND), None)


def missing_bound(found: Param) -> str | None:
    """The keyword that would bound an unbounded number or text."""
    if found.types in ({"integer"}, {"number"}):
        is_bounded = ceiling_of(found) is not None or found.holder("enum") or found.branches
        return None if is_bounded else "maximum"
    return "maxLength" if is_free_text(found) and not found.holder("maxLength") else None


def is_conventional_letter(found: Param) -> bool:
    """A coordinate, an operand or a count, named as mathematics names it."""
    names = found.owner.properties.keys()
    is_numeric = bool(found.types) and found.types <= {"number", "integer", "array"}
    if is_numeric and (found.name.rstrip("012") in ("x", "y", "z") or found.name in ("n", "k")):
        return True
    if found.name in ("a", "b", "c") and is_numeric and names >= _OPERANDS:
        return True
    return any(found.name in letters and names >= letters for letters in _SETS)


def is_mathematical(tool: Tool) -> bool:
    """It takes only numbers named by letters, so its own name may be a function's, such as `atan2`."""
    return bool(tool.top_params) and all(map(is_conventional_letter, tool.top_params))


@derived
def by_meaning(server: Server) -> dict[tuple[str, frozenset[str]], list[tuple[int, Param]]]:
    """The parameters of all tools that hold the same thing under any spelling, each with its tool's index."""
    uses = defaultdict(list)
    for index, each in enumerate(server.tools):
        for meaning, found in _meanings(each):
            uses[meaning].append((index, found))
    return uses


@derived
def _meanings(tool: Tool) -> list[tuple[tuple[str, frozenset[str]], Param]]:
    meanings = []
    for found in offered(tool):
        bare = bare_name(found.name)
        if split_identifier(found.name)[1:] == ("name",):
            bare = bare.removesuffix("name")
        meanings.append(((SAME_ARGUMENT.get(bare, bare), found.types), found))
    return meanings
