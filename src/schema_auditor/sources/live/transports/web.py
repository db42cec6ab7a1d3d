"""Requests to one endpoint's origin and no other, with its credentials, and with failures explained."""

from collections.abc import AsyncGenerator, AsyncIterator, Iterator, Mapping
from contextlib import aclosing, contextmanager

import anyio
import httpx2

from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import JsonObject
from schema_auditor.model.limits import MAX_BYTES
from schema_auditor.model.target import Endpoint
from schema_auditor.model.text import quote
from schema_auditor.sources.live import oauth
from schema_auditor.sources.live.transports.base import (
    ConnectionLost,
    HttpStatus,
    MalformedReply,
    Oversized,
    encode,
    is_header_name,
)
from schema_auditor.sources.live.transports.http_client import new_client, parse_url
from schema_auditor.sources.secrets.redactor import Redactor, describe

EVENT_STREAM = "text/event-stream"
_POST_HEADERS = {"Accept": f"application/json, {EVENT_STREAM}", "Content-Type": "application/json"}
_MAX_REDIRECTS = 5
_MAX_LINES = 1_000_000
_BYTE_FOR_BYTE = "latin-1"
"""Passes every byte through, so that invalid UTF-8 can still be found."""


class Web:
    def __init__(self, endpoint: Endpoint, redactor: Redactor) -> None:
        self.url = parse_url(endpoint.url)
        self.shown = describe(endpoint)
        self.redactor = redactor
        self._endpoint = endpoint
        self._headers = _configured_headers(endpoint.headers)
        has_credentials = "authorization" in self._headers or self.url.userinfo
        self._uses_sign_in = not has_credentials and oauth.is_signed_in(endpoint.url)
        self._token: str | None = None
        self._client = new_client()

    async def aclose(self) -> None:
        with anyio.CancelScope(shield=True):
            await self._client.aclose()

    async def post(self, url: httpx2.URL, message: JsonObject, headers: Mapping[str, str]) -> httpx2.Response:
        return await self.open("POST", url, {**_POST_HEADERS, **headers}, encode(message))

    async def deliver(
        self, url: httpx2.URL, message: JsonObject, headers: Mapping[str, str], patience: float | None = None
    ) -> int:
        """POST a message that takes no reply, for its status. The body gets `patience` seconds to end."""
        async with aclosing(await self.post(url, message, headers)) as response:
            if not response.is_success:
                raise self.refusal(response, await self.read(response))
            with anyio.move_on_after(patience):
                await self.read(response)
            return response.status_code

    async def get_stream(self, headers: Mapping[str, str]) -> httpx2.Response:
        response = await self.open("GET", self.url, {"Accept": EVENT_STREAM, **headers})
        if is_event_stream(response):
            return response
        async with aclosing(response):
            raise self.refusal(response, await self.read(response))

    async def open(
        self, method: str, url: httpx2.URL, headers: Mapping[str, str], body: bytes | None = None
    ) -> httpx2.Response:
        """The response, unread and of any status, after redirects. The caller closes it."""
        if self._uses_sign_in and self._token is None:
            await self._renew_token()
        response = await self._follow(method, url, headers, body)
        if response.status_code == 401 and self._uses_sign_in:
            await response.aclose()
            await self._renew_token()
            response = await self._follow(method, url, headers, body)
        return response

    def within_origin(self, base: httpx2.URL, location: str, how: str) -> httpx2.URL:
        try:
            url = base.join(location)
        except (httpx2.InvalidURL, ValueError):
            raise MalformedReply(f"{self.shown} {how} a URL that is not valid.") from None
        is_upgrade = url.scheme == "https" and url.port is None and base.port is None
        if url.raw_host == base.raw_host and (
            (url.scheme, url.port) == (base.scheme, base.port) or is_upgrade
        ):
            return url.copy_with(userinfo=self.url.userinfo)
        raise AuditError(
            f"{self.shown} {how} another origin, {self._quote_url(str(url))}, which was not contacted. "
            "If you trust it, audit that URL."
        )

    async def read(self, response: httpx2.Response) -> bytes:
        body = bytearray()
        with self._explaining_failures():
            async for chunk in response.aiter_bytes():
                body += chunk
                if len(body) > MAX_BYTES:
                    raise Oversized("an HTTP body")
        return bytes(body)

    async def events(self, response: httpx2.Response) -> AsyncGenerator[tuple[httpx2.ServerSentEvent, bytes]]:
        """Each event, with the bytes of its data."""
        if response.headers.get("content-encoding", "identity") != "identity":
            raise MalformedReply("The server compressed an event stream, although we asked it not to.")
        body = _few_lines(response)
        limited = httpx2.Response(200, headers=response.headers, content=body, request=response.request)
        limited.encoding = _BYTE_FOR_BYTE
        with self._explaining_failures():
            async for event in httpx2.EventSource(limited, max_event_size=MAX_BYTES):
                yield event, event.data.encode(_BYTE_FOR_BYTE)

    def refusal(self, response: httpx2.Response, body: bytes) -> HttpStatus:
        status = response.status_code
        message = f"{self.shown} answered HTTP {status} {httpx2.codes.get_reason_phrase(status)}".rstrip()
        text = self.redactor.redact_start(body)
        if media_type(response) == "text/html":
            message += " with a web page"
        elif text:
            message += f" with {quote(text, 200)}"
        return HttpStatus(f"{message}. {self._advice(response)}", status)

    def _advice(self, response: httpx2.Response) -> str:
        match response.status_code:
            case 401 if "authorization" in self._headers:
                return (
                    f"Check the Authorization header, or drop it and run `schema-auditor login {self.shown}`."
                )
            case 401:
                return oauth.how_to_sign_in(self.shown)
            case 403:
                challenge = self.redactor.redact(response.headers.get("www-authenticate", ""))
                return (
                    oauth.how_to_step_up(self._endpoint.url, challenge)
                    or "Check that the credentials (--header, or `schema-auditor login`) grant access to it."
                )
            case 429:
                wait = self.redactor.redact(response.headers.get("retry-after", ""))
                if wait.isdecimal() and len(wait) < 10:
                    return f"Try again in {wait} s."
                return f"Try again after {quote(wait)}." if wait else "Try again later."
            case status if status >= 500:
                return "See the server's log, or try again later."
            case _ if response.has_redirect_location:
                return f"Audit the URL that it leads to: {self._quote_url(response.headers['location'])}."
        return "Check the URL: an MCP endpoint's path is most often /mcp, /sse or just /."

    def _quote_url(self, url: str) -> str:
        return quote(self.redactor.redact(describe(Endpoint(url)).partition("?")[0]), 200)

    async def _follow(
        self, method: str, url: httpx2.URL, headers: Mapping[str, str], body: bytes | None
    ) -> httpx2.Response:
        sent = self._headers.copy()
        sent.update(headers)
        if self._token:
            sent["Authorization"] = f"Bearer {self._token}"
        for _ in range(_MAX_REDIRECTS):
            with self._explaining_failures():
                request = self._client.build_request(method, url, headers=sent, content=body)
                response = await self._client.send(request, stream=True)
            # Clients turn a POST into a GET at the other redirects, which loses the message.
            if not response.has_redirect_location or (body and response.status_code not in (307, 308)):
                return response
            await response.aclose()
            url = self.within_origin(url, response.headers["location"], "redirects to")
        raise AuditError(f"{self.shown} redirects in a loop. Check the URL.")

    async def _renew_token(self) -> None:
        try:
            self._token = await oauth.access_token(self._endpoint.url, rejected=self._token)
        except AuditError as error:
            raise AuditError(self.redactor.redact(str(error))) from None
        self.redactor.learn(self._token)

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except httpx2.SSEError:
            raise Oversized("an event") from None
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError, UnicodeError) as error:
            cause = quote(self.redactor.redact(str(error) or type(error).__name__), 200)
            if isinstance(error, httpx2.ConnectError):
                advice = "Check the URL, and that the server is running."
                raise AuditError(f"Could not connect to {self.shown}: {cause}. {advice}") from None
            raise ConnectionLost(f"The connection to {self.shown} broke: {cause}.") from None


def media_type(response: httpx2.Response) -> str:
    return str(response.headers.get("content-type", "")).partition(";")[0].strip().lower()


def is_event_stream(response: httpx2.Response) -> bool:
    return response.is_success and media_type(response) == EVENT_STREAM


async def _few_lines(response: httpx2.Response) -> AsyncIterator[bytes]:
    """httpx2 limits an event's size, but not the time that millions of empty lines take."""
    lines = 0
    async for chunk in response.aiter_raw():
        lines += max(chunk.count(b"\n"), chunk.count(b"\r"))
        if lines > _MAX_LINES:
            raise Oversized("an event stream", f"{_MAX_LINES:,} lines")
        yield chunk


def _configured_headers(headers: Mapping[str, str]) -> httpx2.Headers:
    for name, value in headers.items():
        if not is_header_name(name):
            raise AuditError("A header's name is not valid. Write each header as `Name: value`.")
        if not (value.isascii() and value.strip().isprintable()):
            raise AuditError(f"The value of the header {quote(name)} must be printable ASCII on one line.")
    return httpx2.Headers({name: value.strip() for name, value in headers.items()})
