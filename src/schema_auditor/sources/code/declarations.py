"""What the declaration of a tool or a parameter looks like."""

import re
from collections.abc import Iterable, Iterator

from schema_auditor.sources.code.outline import Outline
from schema_auditor.sources.code.project import Span, span_at

_MOST_USES = 400
_COMPARED = re.compile(r"(?:\bcase|[=!]=|\bin)\s*\Z")
_LEAD = re.compile(r"[^\s,;{}()\[\]][^\n,;{}()\[\]]*+\(?\s*+\Z")
_ONE_ARGUMENT = re.compile(r"""\(\s*+[\w.$/"'`-]++\s*+,?\s*+\)(?!\s*\.)""")
_DECORATOR = re.compile(r"[ \t]*(?:@|#\[|\[[A-Z])")
_FUNCTION = re.compile(r"[ \t]*(?:async )?def \w+")
_DOCSTRING = re.compile(r"""[^\n]*\s*+(?:[rfu]?" *)?""")
_CONSTANT = re.compile(r"\b(?:(\w{4,})(?:: \w+)?\s+=|([A-Z][A-Z\d_]{3,}):)[\s(f]*\Z")
_KEY = re.compile(r"""["']?\??\s*:(?![:=])\s*""")
_KEY_LEAD = re.compile(r"\b(?:with)?\w\Z")
_REGISTERS = re.compile(r"(?:\b|(?:new|add|register|define|create|server)\w{0,20})tool *[({<\]\r\n]")
_SCHEMA = re.compile(r"[{&]|(?:z|zod|v|t|Type|S)\s*\.|[\w.]*(?:[sS]chema|Param|Prop|Field|Arg)")


def tool_around(file: Outline, at: int) -> Span | None:
    """The call, object, class or function that a tool's name or description is part of."""
    code, opener = file.code, file.opener(at)
    if _COMPARED.search(code, max(0, at - 9), at):
        return None
    if code.endswith("def ", 0, at):
        return _function(file, at)
    if opener is None:
        header = _header(file, at)
        return _function(file, header) if _FUNCTION.match(code, header) else _statement(file, header)
    if _DECORATOR.match(code, file.line_start(opener)) and code[opener] == "(":
        return _function(file, opener)
    if re.compile(r"""(["'`])[^"'`]*\1\s*(?::|=>)""").match(code, at, at + 140):
        return span_at(file, at)
    if (code[opener] == "[" and file.language in ("python", "go")) or code.endswith("const (", 0, opener + 1):
        return None
    lead = _LEAD.search(code, max(file.line_start(opener), opener - 100), opener)
    # As in `string(NAME)` or `WithDescription("…")`, which are only parts of the declaration.
    if lead and "tool" not in lead[0].lower() and _ONE_ARGUMENT.match(code, opener):
        outer = file.opener(opener)
        if outer and (code[outer] == "(" or ":" in lead[0]):
            return tool_around(file, opener)
    return Span(file, lead.start() if lead else opener, file.end(opener))


def declares_tool(spans: list[Span]) -> bool:
    """Unlike `callTool("ping")` or `SLOW_TOOLS = ["ping"]`, which only mention one."""
    file, start, end = spans[0]
    registers = _REGISTERS.search(file.lower_code, start, min(end, start + 200))
    return bool(registers or key_in(spans, "description|input_?schema"))


def _header(file: Outline, at: int) -> int:
    """The start of the line that this one is indented under."""
    indent, start = file.indent(at), file.line_start(at)
    while indent and start > 1:
        start = file.line_start(start - 1)
        is_code = file.code[start - 1] == "\n" and not file.code[start + file.indent(start)].isspace()
        if is_code and file.indent(start) < indent and file.opener(start) is None:
            break
    return start


def _statement(file: Outline, start: int) -> Span:
    return span_at(file, start + file.indent(start))


def _function(file: Outline, at: int) -> Span:
    """Its decorators, signature and docstring."""
    code, start = file.code, file.line_start(at)
    signature = start
    while _DECORATOR.match(code, signature) and (end := _statement(file, signature).end) < len(code):
        signature = end + len(after := code[end : end + 999]) - len(after.lstrip())
    while start > 1:
        above = file.line_start(start - 1)
        above = file.line_start(file.opener(above) or above) if file.language == "python" else above
        if not _DECORATOR.match(code, above):
            break
        start = above
    end = file.closers.get(code.find("(", signature), signature)
    docstring = _DOCSTRING.match(code, end) if file.language == "python" else None
    return Span(file, start + file.indent(start), docstring.end() if docstring else end)


def key_in(spans: Iterable[Span], pattern: str) -> Span | None:
    """The outermost entry or keyword argument of that name, in any case."""
    entry = re.compile(rf"""(?:{pattern.lower()})(?:annotation)?["']?\s*[:=(]""")
    found = [
        (file.indent(match.start()), order, lead.start(), file)
        for order, (file, start, end) in enumerate(spans)
        for match in entry.finditer(file.lower_code, start, end)
        if (lead := _KEY_LEAD.search(file.lower_code, max(start, match.start() - 4), match.start() + 1))
    ]
    return span_at(min(found)[3], min(found)[2]) if found else None


def declarations(span: Span, name: str) -> Iterator[tuple[Span, int, int]]:
    """Each with how sure its form is, and its depth in brackets. Form 0 is too common to count alone."""
    file, at, end = span
    for _ in range(_MOST_USES):
        if not name or (at := file.code.find(name, at, end)) < 0:
            break
        start, at = at, at + len(name)
        if (form := _form(file, start, at)) is not None:
            is_argument = file.code[start - 2 : start].strip(' (["') == "" and not _KEY.match(file.code, at)
            opener = file.opener(start) if is_argument and file.code[start - 1] == '"' else None
            # In Go, a field's type stands before the tag that names it.
            first = file.line_start(start) if file.code.endswith('json:"', 0, start) else start
            yield Span(file, first, file.end(opener or start)), form, _depth(file, start)


def constant_at(file: Outline, at: int) -> str | None:
    """The name that the string there is given."""
    found = _CONSTANT.search(file.code, max(0, at - 100), at)
    return (found[1] or found[2]) if found else None


def _depth(file: Outline, at: int | None) -> int:
    depth = 0
    while at and depth < 50:
        at, depth = file.opener(at), depth + 1
    return depth


def _form(file: Outline, start: int, end: int) -> int | None:
    code = file.code
    before, after = code[max(0, start - 200) : start], code[end : end + 1]
    if re.match(r"[\w$-]", after) or re.match(r"[\w$.-]", before[-1:]):
        return None
    key = _KEY.match(code, end)
    if before.endswith(('"', "'")):
        lead = before[:-1].rstrip()
        if lead.endswith(("json:", "alias=", "rename =")) or re.search(r"With\w+\(\Z", lead[-30:]):
            return 2
        if lead.endswith("[") and re.compile(r".\]\s*=[^=]").match(code, end):
            return 1
        if not key:
            return 0 if lead.endswith("(") else None
    elif file.language in ("python", "rust", "other"):
        opener = file.opener(start)
        is_first = before.rstrip(" \t")[-1:] in "\n(,"
        in_signature = opener and code[opener] == "(" and _is_signature(file, opener)
        if in_signature and (is_first or file.language == "other"):
            return 2
        if key and (is_first or before.endswith("pub ")):
            return 2
        return 0 if after == "=" else None
    if key and before.rstrip(" \t\"'")[-1:] in "\n{,":
        return 2 if _SCHEMA.match(code, key.end()) else 1
    return 0 if re.compile(r"\s*[,}=]").match(code, end) else None


def _is_signature(file: Outline, opener: int) -> bool:
    start = file.line_start(opener)
    return bool(
        re.compile(r"\b(?:def|fn|fun|func|function|public|static) [^(]*\Z").search(
            file.code, max(start, opener - 200), opener
        )
    )
