"""Gives a report's findings and changes their lines in the source."""

from contextlib import closing
from dataclasses import replace

from schema_auditor.analysis.views import Server
from schema_auditor.model.change import Change
from schema_auditor.model.code import Code
from schema_auditor.model.finding import Finding
from schema_auditor.model.report import Report
from schema_auditor.sources.code.places import Places
from schema_auditor.sources.code.tree import SourceTree, script_of


def located(report: Report, server: Server, folder: str) -> Report:
    tree = SourceTree(folder)
    path = script_of(report.source.command or (), report.source.cwd)
    script = path.relative_to(tree.root).as_posix() if path and path.is_relative_to(tree.root) else None
    catalog = server.catalog
    with closing(Places(tree, catalog.tools, script, catalog.server.instructions or "")) as places:
        return _with_places(report, server, places, tree)


def _with_places(report: Report, server: Server, places: Places, tree: SourceTree) -> Report:
    def finding(one: Finding) -> Finding:
        return one if one.location else replace(one, location=places.locate(one.index, one.pointer))

    def change(one: Change) -> Change:
        index = server.positions.get(renames.get(one.tool) or one.tool)
        return one if index is None else replace(one, location=places.locate(index, one.pointer))

    if comparison := report.comparison:
        renames = {one.tool: one.renamed_to for one in comparison.changes if one.pointer == "/name"}
        changes, new = list(map(change, comparison.changes)), list(map(finding, comparison.new))
        comparison = replace(comparison, changes=changes, new=new)
    tools = {name: places.locate(index) for name, index in server.positions.items()}
    code = Code(places.stack(), tools, dict(tree.skipped))
    return replace(report, findings=list(map(finding, report.findings)), comparison=comparison, code=code)
