"""The chip as a PNG, for home screens that take no SVG."""

import struct
import zlib

import numpy as np

_GREEN, _WHITE = np.array([0x12, 0x80, 0x5C]), np.array([255, 255, 255])
_SAMPLES = 3  # across each pixel, for smooth edges
_HALF_WIDTH = 19  # in icon.svg's units. A launcher may crop to the middle 80%


def chip(size: int) -> bytes:
    steps = np.linspace(-_HALF_WIDTH, _HALF_WIDTH, size * _SAMPLES)
    radius, angle = np.hypot(steps, steps[:, None]), np.arctan2(steps[:, None], steps)
    spots = (abs(radius - 12.5) < 2) & (angle % (np.pi / 3) < 0.416)
    white = spots | (abs(radius - 6.5) < 0.75)
    share = white.reshape(size, _SAMPLES, size, _SAMPLES).mean(axis=(1, 3))[..., None]
    pixels = (_GREEN + share * (_WHITE - _GREEN)).round().astype(np.uint8)
    chunks = {
        b"IHDR": struct.pack(">2I5B", size, size, 8, 2, 0, 0, 0),
        b"IDAT": zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels)),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
