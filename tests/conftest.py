import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("long", settings.get_profile("quick"), derandomize=False, max_examples=5000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """A scratch home folder, so that no test reads the machine's client configs or writes to its cache."""
    folder = tmp_path_factory.mktemp("home")
    for name in ("HOME", "USERPROFILE", "SCHEMA_AUDITOR_SYSTEM_ROOT"):
        monkeypatch.setenv(name, str(folder))
    for name in list(os.environ):
        if name.startswith("XDG_") or name in (
            "APPDATA",
            "LOCALAPPDATA",
            "CLAUDE_CONFIG_DIR",
            "CODEX_HOME",
            "COPILOT_HOME",
        ):
            monkeypatch.delenv(name)
    return folder


@pytest.fixture
def anyio_backend():
    return "asyncio"
