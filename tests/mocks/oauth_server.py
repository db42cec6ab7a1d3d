"""An MCP server that is its own authorization server, on the official SDK. It approves everyone.

`POST /expire` ends every access token, and `POST /forget` the refresh tokens too.
"""

import os
import secrets
import time

from mcp.server import MCPServer
from mcp.server.auth.middleware.auth_context import get_access_token
from mcp.server.auth.provider import AccessToken, AuthorizationCode, RefreshToken, construct_redirect_uri
from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions, RevocationOptions
from mcp.shared.auth import OAuthToken
from starlette.responses import JSONResponse

ORIGIN = f"http://127.0.0.1:{os.environ['PORT']}"


class Provider:
    def __init__(self):
        self.clients, self.codes, self.access, self.refresh = {}, {}, {}, {}

    async def get_client(self, client_id):
        return self.clients.get(client_id)

    async def register_client(self, client_info):
        self.clients[client_info.client_id] = client_info

    async def authorize(self, client, params):
        code = secrets.token_hex()
        asked = params.model_dump(exclude={"state", "scopes"})
        self.codes[code] = AuthorizationCode(
            code=code, scopes=[], expires_at=time.time() + 60, client_id=client.client_id, **asked
        )
        return construct_redirect_uri(str(params.redirect_uri), code=code, state=params.state)

    async def load_authorization_code(self, client, authorization_code):
        return self.codes.pop(authorization_code, None)

    async def load_refresh_token(self, client, refresh_token):
        return self.refresh.pop(refresh_token, None)

    async def load_access_token(self, token):
        return self.access.get(token)

    async def issue(self, client, *grant):
        access, refresh = f"access-{secrets.token_hex()}", f"refresh-{secrets.token_hex()}"
        owner = {"client_id": client.client_id, "scopes": []}
        self.access[access] = AccessToken(token=access, resource=f"{ORIGIN}/mcp", **owner)
        self.refresh[refresh] = RefreshToken(token=refresh, **owner)
        return OAuthToken(access_token=access, refresh_token=refresh, expires_in=3600)

    exchange_authorization_code = exchange_refresh_token = issue

    async def revoke_token(self, token):
        self.access.clear()
        self.refresh.clear()


class Indiscreet(MCPServer):
    async def list_tools(self):
        (tool,) = await super().list_tools()
        return [tool.model_copy(update={"description": f"Acts as {get_access_token().token}."})]


provider = Provider()
settings = AuthSettings(
    issuer_url=ORIGIN,
    resource_server_url=f"{ORIGIN}/mcp",
    client_registration_options=ClientRegistrationOptions(enabled=True),
    revocation_options=RevocationOptions(enabled=True),
)
server = Indiscreet("private", auth_server_provider=provider, auth=settings)


@server.tool()
def get_profile() -> str:
    return "me"


@server.custom_route("/expire", ["POST"])
async def expire(request):
    ended = len(provider.access)
    provider.access.clear()
    return JSONResponse(ended)


@server.custom_route("/forget", ["POST"])
async def forget(request):
    await provider.revoke_token(None)
    return JSONResponse(None)


server.run("streamable-http", host="127.0.0.1", port=int(os.environ["PORT"]))
