import os
import resource
import time
from dataclasses import replace

import pytest

from schema_auditor import AuditError, audit
from schema_auditor.model.codec import to_json
from schema_auditor.rules.cases import param, tool
from schema_auditor.sources.storage.atomic import write_atomically
from schema_auditor.sources.storage.reports import Store


@pytest.fixture
def report():
    return audit(
        [tool({"size": param(title="Size", maxLength=3)}, name="a.b")],
        baseline=[tool({"size": param()}, name="a.b")],
    )


@pytest.fixture
def full_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)

    def while_full(work):
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
        try:
            return work()
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    return while_full


def test_a_report_comes_back_whole_and_private(report):
    report_id = Store().save(report)
    assert to_json(Store().load(report_id)) == to_json(report)
    [file] = Store().folder.iterdir()
    assert (file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777) == (0o600, 0o700)


def test_reports_expire_after_thirty_days(report):
    old, recent = Store().save(report), Store().save(report)
    for report_id, days in ((old, 31), (recent, 29)):
        os.utime(Store().folder / f"{report_id}.json", (time.time() - days * 86400,) * 2)
    with pytest.raises(AuditError, match="expire"):
        Store().load(old)
    newest = Store().save(report)
    assert {file.stem for file in Store().folder.iterdir()} == {recent, newest}


def test_a_damaged_report_is_named_as_such(report):
    report_id = Store().save(report)
    (Store().folder / f"{report_id}.json").write_text('{"format": 2}')
    with pytest.raises(AuditError, match="damaged or from a newer release"):
        Store().load(report_id)


def test_a_full_disk_keeps_the_report_in_memory_and_leaves_no_scrap(report, full_disk):
    store = Store()
    assert store.load(full_disk(lambda: store.save(report))) is report
    assert not list(store.folder.iterdir())


def test_a_failed_write_keeps_the_old_file(tmp_path, full_disk):
    file = tmp_path / "tools.json"
    file.write_text("old")
    with pytest.raises(OSError, match="too large"):
        full_disk(lambda: write_atomically(file, b"new" * 100))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("mode", [0o600, 0o666])
def test_a_write_follows_links_and_keeps_permissions(tmp_path, mode):
    file, link = tmp_path / "tools.json", tmp_path / "link.json"
    file.touch()
    file.chmod(mode)
    link.symlink_to(file)
    write_atomically(link, b"new")
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (True, "new", mode)


def test_the_report_kept_in_memory_gives_way_to_another_auditors_update():
    store, report = Store(), audit([tool()])
    report_id = store.save(report)
    assert store.load(report_id) is report
    Store().save(replace(report, score=1), report_id)
    assert store.load(report_id).score == 1
