"""Histories and summaries in a saved email."""

import re

_HEADERS = re.compile(rb"(?:(?:From |[\w-]+:|[ \t])[^\n]*\n)+")
_ENCODED = re.compile(
    rb"^Content-(?:Transfer-Encoding: *(?:quoted-printable|base64)|Type: *multipart)",
    re.IGNORECASE | re.MULTILINE,
)


def is_encoded_mail(head: bytes) -> bool:
    headers = _HEADERS.match(head)
    return bool(headers and _ENCODED.search(headers[0]))


def mail_parts(data: bytes) -> list[tuple[str, bytes]]:
    """The plain text, and each attachment with its name."""
    from email import message_from_bytes

    parts = []
    for part in message_from_bytes(data).walk():
        name, content = part.get_filename() or "", part.get_payload(decode=True)
        if isinstance(content, bytes) and (name or part.get_content_type() == "text/plain"):
            parts.append((name, content))
    return parts
