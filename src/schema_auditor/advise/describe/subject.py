"""The tool or parameter that is being described, with what the report knows of it."""

import jsonpatch

from schema_auditor.analysis.schema.params import Param
from schema_auditor.analysis.text.search import check_search
from schema_auditor.analysis.views import Server, Tool, derived
from schema_auditor.model.errors import unknown
from schema_auditor.model.json_value import is_within
from schema_auditor.model.review import CallerFinding
from schema_auditor.model.search import Query, QueryResult
from schema_auditor.rules.review.search_misses import review_searches


class Described:
    def __init__(self, server: Server, index: int, path: str | None) -> None:
        self.server, self.tool = server, server.tools[index]
        params = {param.path: param for param in self.tool.params}
        if path is not None and path not in params:
            raise unknown("parameter", path, params)
        self.parameter = None if path is None else params[path]
        self.others = [param for param in params.values() if param is not self.parameter]
        self.text = (self.parameter or self.tool).description
        self.pointer = self.parameter.node.at("description") if self.parameter else "/description"
        self.findings = self.findings_on(self.parameter)
        false = (found.quote for found in self.findings if found.question == "claim-false")
        self.untrue = [" ".join(quote.split()) for quote in false if quote.strip() and quote in self.text]
        self.queries = [
            Query(one.query, one.expected) for one in review_searches(server).get(self.tool.name, ())
        ]

    def has_name(self, name: str) -> bool:
        return name in self.server.positions or any(param.name == name for param in self.tool.params)

    def findings_on(self, param: Param | None) -> list[CallerFinding]:
        """Those of the review that still stand: on the parameter, or else on none of them."""
        found = _standing(self.server).get(self.tool.name, [])
        if param:
            return [one for one in found if is_within(one.pointer, param.pointer)]
        return [one for one in found if not one.pointer.startswith("/inputSchema/properties/")]

    def with_text(self, text: str) -> Tool:
        change = {"op": "add", "path": self.pointer, "value": text}
        edited = jsonpatch.apply_patch(self.tool.fields, [change]) if self.parameter else None
        return Tool(edited or {**self.tool.fields, "description": text})

    def search(self, text: str, queries: list[Query]) -> tuple[QueryResult, ...]:
        """How the queries fare once it has this text."""
        if not (queries and self.tool.name):
            return ()
        if text == self.text and queries is self.queries:
            return tuple(review_searches(self.server)[self.tool.name])
        tools = [self.with_text(text) if one is self.tool else one for one in self.server.tools]
        return check_search(tools, queries).results


@derived
def _standing(server: Server) -> dict[str, list[CallerFinding]]:
    found: dict[str, list[CallerFinding]] = {}
    for finding in server.catalog.review.findings:
        found.setdefault(finding.tool, []).extend([finding] if finding.stands else [])
    return found
