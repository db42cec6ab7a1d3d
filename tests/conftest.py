import os
import pkgutil
from contextlib import suppress
from importlib import import_module

import pytest
from hypothesis import HealthCheck, settings

import schema_auditor

# Hypothesis draws constants from the modules that are loaded, so examples repeat only if all are.
for module in pkgutil.walk_packages(schema_auditor.__path__, "schema_auditor."):
    if not module.name.endswith("__main__"):
        with suppress(ModuleNotFoundError):  # Python 3.11 has no ctok.
            import_module(module.name)

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("long", settings.get_profile("quick"), derandomize=False, max_examples=1000)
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
