"""The icon for a phone's home screen, which must be a PNG: three bars of a Gantt chart."""

import struct
import zlib

from pmgames.charts.palette import HIVIS, INK

GROUND, BARS = HIVIS, INK
GRID = 32
# Left, top, right and bottom. They keep to the middle, since a phone may cut the icon to a circle.
BOXES = ((7, 9, 16, 13), (12, 14, 21, 18), (16, 19, 25, 23))


def icon(size: int) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    cells = [at * GRID // size for at in range(size)]
    rows = [[any(x0 <= x < x1 and y0 <= y < y1 for x0, y0, x1, y1 in BOXES) for x in cells] for y in range(GRID)]
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", size, size, 8, 3, 0, 0, 0))
    colours = chunk(b"PLTE", bytes.fromhex(GROUND[1:] + BARS[1:]))
    pixels = chunk(b"IDAT", zlib.compress(b"".join(bytes([0, *rows[y]]) for y in cells)))
    return b"\x89PNG\r\n\x1a\n" + header + colours + pixels + chunk(b"IEND", b"")
