import socket
import subprocess
import sys
import webbrowser
from pathlib import Path

import anyio
import httpx2
import pytest

from schema_auditor import audit
from schema_auditor.model.errors import AuditError
from schema_auditor.model.target import Endpoint
from schema_auditor.sources.live.oauth import Registration, is_signed_in, login, logout
from tests.mocks import listening as mocks
from tests.mocks.http_server import HttpMock
from tests.mocks.scripted import captured, failure_of


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    argv = [sys.executable, Path(mocks.__file__).with_name("oauth_server.py")]
    with mocks.listening(argv, tmp_path_factory.mktemp("home")) as origin:
        yield origin


@pytest.fixture
def visits(monkeypatch):
    """Stands in for the browser of a user who approves."""
    urls = []

    def visit(url):
        urls.append(url)
        httpx2.get(url, follow_redirects=True, trust_env=False)

    monkeypatch.setattr(webbrowser, "open", visit)
    return urls


@pytest.fixture
def url(origin, visits):
    anyio.run(login, f"{origin}/mcp")
    return f"{origin}/mcp"


def tell(origin, action):
    return httpx2.post(f"{origin}/{action}", trust_env=False).json()


def test_a_login_serves_later_captures_and_stays_private(origin, visits, home, capsys):
    url = f"{origin}/mcp"
    assert f"`schema-auditor login {url}`" in failure_of(Endpoint(url))
    assert visits == []
    anyio.run(login, url)
    assert f"{origin}/authorize?" in capsys.readouterr().err
    assert audit(url).tools[0]["description"] == "Acts as REDACTED."
    (store,) = (path for path in home.rglob("*") if path.is_file())
    assert sys.platform == "win32" or (store.stat().st_mode | store.parent.stat().st_mode) & 0o077 == 0


def test_a_rejected_token_is_refreshed_without_a_browser(origin, url, visits):
    assert tell(origin, "expire") > 0
    assert captured(Endpoint(url)).server.name == "private"
    assert len(visits) == 1


def test_a_dead_sign_in_says_how_to_renew_it(origin, url, visits):
    tell(origin, "forget")
    assert f"no longer accepted. Sign in with `schema-auditor login {url}`" in failure_of(Endpoint(url))
    assert len(visits) == 1
    anyio.run(login, url)
    assert captured(Endpoint(url)).tools


def test_logout_revokes_and_forgets(origin, url):
    assert anyio.run(logout, url)
    assert tell(origin, "expire") == 0
    assert "HTTP 401" in failure_of(Endpoint(url))
    assert not anyio.run(logout, url)


def test_a_configured_header_wins(url):
    assert "Check the Authorization header" in failure_of(Endpoint(url, {"Authorization": "Bearer wrong"}))


def test_another_url_gets_no_token_and_no_sdk(tmp_path, url):
    code = """
import sys, anyio
from schema_auditor.model.target import Endpoint
from schema_auditor.sources.live.capture import capture
anyio.run(lambda: capture(Endpoint(sys.argv[1]), timeout=30))
print("mcp" in sys.modules)
"""
    with HttpMock(tmp_path) as mock:
        assert subprocess.check_output([sys.executable, "-c", code, mock.url]).strip() == b"False"
    assert {request.headers["Authorization"] for request in mock.requests} == {None}


def test_a_failed_login_is_explained_and_leaves_nothing(tmp_path, visits):
    with HttpMock(tmp_path, intercept=lambda request: (404, {}, b"")) as mock:
        with pytest.raises(AuditError, match="--header"):
            anyio.run(login, mock.url)
        assert not is_signed_in(mock.url)


def test_a_client_registered_in_advance_signs_in_and_refreshes(origin, visits, home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        callback = f"http://127.0.0.1:{free.getsockname()[1]}/callback"
    details = {"redirect_uris": [callback], "token_endpoint_auth_method": "client_secret_post"}
    made = httpx2.post(f"{origin}/register", json=details, trust_env=False).json()
    anyio.run(
        login, f"{origin}/mcp", Registration(made["client_id"], made["client_secret"], redirect_uri=callback)
    )
    tell(origin, "expire")
    assert captured(Endpoint(f"{origin}/mcp")).server.name == "private"
    (saved,) = home.rglob("client.json")
    assert made["client_id"] in saved.read_text() and saved.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(("scope", "advice"), [("a:read b", "--scope 'a:read b'`"), ("a`b", "Check that")])
def test_a_call_for_more_scopes_is_passed_to_the_user(tmp_path, visits, scope, advice):
    challenge = {"WWW-Authenticate": f'Bearer error="insufficient_scope", scope="{scope}"'}
    with HttpMock(tmp_path, intercept=lambda request: (403, challenge, b"")) as mock:
        assert advice in failure_of(mock.target)
    assert visits == []
