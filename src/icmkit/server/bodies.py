"""Read a request's body, up to a limit."""

from fastapi import Request
from starlette.requests import ClientDisconnect

from icmkit.core import limits
from icmkit.pages.jobs import Reply, refusal


async def body_of(request: Request, most_bytes: int = limits.REQUEST_BYTES) -> bytes | Reply:
    """The body, or a refusal."""
    megabytes = most_bytes // 10**6
    refused = refusal(413, f"the request is past the limit of {megabytes} MB.", code="limit")
    if int(request.headers.get("content-length", 0)) > most_bytes:
        return refused
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most_bytes:
                return refused
    except ClientDisconnect:
        return refusal(400, "the request was cut off.")
    return bytes(body)
