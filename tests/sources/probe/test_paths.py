"""Which files of the folder that a server runs in are given to its tools."""

from dataclasses import replace

import pytest

from schema_auditor.rules.cases import param
from tests.mocks.scripted import StdioMock
from tests.support.probes import calls_to, probed, reader, says

CLOSED = {"readOnlyHint": True, "openWorldHint": False}
CHART = param(description="Path of a .chart file, relative to the project root.")


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    (folder / ".git").mkdir(parents=True)
    (folder / "samples").mkdir()
    return folder


def sent(project, schema=CHART, annotations=CLOSED, name="path", error="Not found."):
    tool = reader("get_chart", {name: schema}, [name], annotations=annotations)
    mock = StdioMock(project.parent, tools=[tool], on={"tools/call": [says(error, isError=True)]})
    probed(replace(mock.target, cwd=str(project)))
    return [value for call in calls_to(mock) if isinstance(value := call["arguments"].get(name), str)]


def test_a_file_of_the_named_kind_is_tried_in_each_spelling(project):
    for name in ("samples/bay.chart", "diary.txt"):
        (project / name).touch()
    assert sent(project)[:4] == [
        "samples/bay.chart",
        str(project / "samples/bay.chart"),
        "bay.chart",
        "README.md",
    ]


def test_a_server_may_be_confined_to_any_top_folder(project):
    (project / "vault").mkdir()
    for name in ("top.chart", "samples/bay.chart", "vault/reef.chart"):
        (project / name).touch()
    assert {"top.chart", "bay.chart", "reef.chart"} <= set(sent(project))


@pytest.mark.parametrize("annotations", [CLOSED, {"readOnlyHint": True}])
def test_a_local_search_is_tried_with_the_name_of_a_document(project, annotations):
    for name in ("README.md", "samples/Reefs.md"):
        (project / name).touch()
    assert ("reefs" in sent(project, param(), annotations, "query")) == (annotations == CLOSED)


def test_an_error_may_name_the_kind_but_not_the_file(project):
    for name in ("bay.tide", "diary.txt"):
        (project / name).touch()
    values = sent(project, param(description="Where."), error="Must end in .tide. Try diary.txt.")
    assert "bay.tide" in values and "diary.txt" not in values


def test_a_folder_is_tried_by_its_full_path_too(project):
    assert sent(project, param(), name="repo_path")[:2] == [".", str(project)]


def test_no_private_file_is_given(project, tmp_path):
    for name in (".hidden.chart", "ignored.chart", "passwords.chart", "--force.chart", "a;b.chart"):
        (project / name).touch()
    (project / ".gitignore").write_text("ignored.*")
    (tmp_path / "outside.chart").touch()
    (project / "link.chart").symlink_to(tmp_path / "outside.chart")
    assert set(sent(project)) == {"README.md", ".", str(project), "example"}


@pytest.mark.parametrize(("hints", "readme"), [({}, {"README.md"}), ({"openWorldHint": True}, set())])
def test_nor_any_to_a_tool_that_could_send_it_away(project, hints, readme):
    (project / "bay.chart").touch()
    assert set(sent(project, annotations={"readOnlyHint": True, **hints})) == {
        ".",
        str(project),
        "example",
        *readme,
    }


def test_nor_any_from_outside_a_repository(project):
    (project / ".git").rmdir()
    (project / "bay.chart").touch()
    assert set(sent(project)) == {"README.md", ".", "example"}


def test_nor_one_that_worked_for_another_tool(project):
    (project / "bay.chart").touch()
    tools = [
        reader("get_chart", {"source": CHART}, ["source"], annotations=CLOSED),
        reader("get_forecast", {"source": param()}, ["source"], annotations={"readOnlyHint": True}),
    ]
    mock = StdioMock(project.parent, tools=tools)
    probed(replace(mock.target, cwd=str(project)))
    assert {call["name"] for call in calls_to(mock) if "bay.chart" in str(call)} == {"get_chart"}


def test_a_readme_that_one_tool_read_does_not_displace_the_folder_for_the_next(project):
    both = {"path": param(), "pattern": param()}
    tools = [reader("read_file", {"path": param()}, ["path"]), reader("find_charts", both, both)]
    mock = StdioMock(project.parent, tools=tools)
    probed(replace(mock.target, cwd=str(project)))
    assert [call["arguments"]["path"] for call in calls_to(mock)[:2]] == ["README.md", "."]
