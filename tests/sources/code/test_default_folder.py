import pytest

from schema_auditor.sources.code.tree import project_of


@pytest.mark.parametrize(
    ("command", "project"),
    [
        ("python -m notes.server ../data/list.txt", "notes"),
        ("python -m notes.server ../data/list", "notes"),
        ("python -m installed ../data/plugin.py", "notes"),
        ("notes-server ../data/list.txt", "notes"),
        ("node ../other/index.js -m fast ../data/list.txt", "other"),
    ],
)
def test_a_data_file_among_the_arguments_is_not_the_script(tmp_path, command, project):
    files = (
        "notes/pyproject.toml notes/src/notes/server.py other/index.js data/list.txt data/list data/plugin.py"
    )
    for path in map(tmp_path.joinpath, files.split()):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    assert project_of(command.split(), str(tmp_path / "notes")) == str((tmp_path / project).resolve())
