"""One HTTP exchange, bounded in size and time."""

import os
import ssl
import zlib
from collections.abc import Coroutine
from dataclasses import dataclass
from functools import cache

import httpx

from corpus.deadline import Result, run_within
from corpus.model.errors import InputError, ServiceError
from ingestion.limits import MAX_FILE_BYTES, MEGABYTE

_QUIET_SECONDS = 30.0
_GZIP = 16 + zlib.MAX_WBITS


class Interrupted(ServiceError):
    """The connection failed or broke, so that another try is worth making."""


@dataclass(frozen=True, slots=True)
class Caps:
    seconds: float = 120.0
    size: int = MAX_FILE_BYTES
    """In bytes, once unpacked."""


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    headers: httpx.Headers
    body: bytes

    @property
    def redirect(self) -> str | None:
        location: str | None = self.headers.get("location")
        return location if self.status in (301, 302, 303, 307, 308) else None


def within(seconds: float, host: str, work: Coroutine[None, None, Result]) -> Result:
    """Run to the end, or raise `ServiceError` at the deadline."""
    try:
        return run_within(seconds, work)
    except TimeoutError:
        raise ServiceError(f"{host} did not answer in full within {seconds:g} seconds. Try again later.") from None


async def exchange(request: httpx.Request, max_size: int, *, proxied: bool) -> Reply:
    """Send a request and read its whole reply. No redirect is followed. `proxied` lets HTTPS_PROXY apply."""
    host = request.headers["host"]
    request.headers["accept-encoding"] = "gzip"
    request.extensions["timeout"] = httpx.Timeout(_QUIET_SECONDS).as_dict()
    try:
        async with httpx.AsyncClient(
            verify=_trusted_roots(os.environ.get("SSL_CERT_FILE")), trust_env=proxied
        ) as client:
            response = await client.send(request, stream=True)
            return Reply(response.status_code, response.headers, await _body(response, max_size))
    except httpx.ConnectError as error:
        cause = "its certificate is not trusted" if "CERTIFICATE" in str(error) else "the connection failed"
        raise Interrupted(f"Cannot reach {host}: {cause}. Check the address, or try again later.") from None
    except (httpx.HTTPError, httpx.InvalidURL, zlib.error, EOFError):
        raise Interrupted(f"The download from {host} was cut off or damaged. Try again.") from None


async def _body(response: httpx.Response, max_size: int) -> bytes:
    """Unpacked here rather than by httpx, which would inflate each chunk without limit."""
    too_large = InputError(f"The download is larger than the limit of {max_size / MEGABYTE:g} MB.")
    if int(response.headers.get("content-length", 0)) > max_size:
        raise too_large
    packed = zlib.decompressobj(_GZIP) if "gzip" in response.headers.get("content-encoding", "").lower() else None
    body = bytearray()
    async for chunk in response.aiter_raw():
        body += packed.decompress(chunk, max_size + 1 - len(body)) if packed else chunk
        if len(body) > max_size or response.num_bytes_downloaded > max_size:
            raise too_large
    if packed and response.num_bytes_downloaded and not packed.eof:
        raise EOFError
    return bytes(body)


@cache
def _trusted_roots(own_roots: str | None) -> ssl.SSLContext:
    """Loading them takes longer than most requests do."""
    return ssl.create_default_context(cafile=own_roots) if own_roots else httpx.create_ssl_context()
