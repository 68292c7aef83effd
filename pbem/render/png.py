"""A palette image as a PNG. Pillow's own encoder takes five times as long as ISA-L, for the same size."""

import struct

from PIL import Image

try:
    from isal.isal_zlib import compress, crc32
except ImportError:  # it has wheels only for 64-bit processors
    from zlib import compress, crc32

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _INDEXED_COLOUR = 8, 3


def encode(image: Image.Image, palette: bytes) -> bytes:
    # Each row begins with the number of its filter. The row before is padded with the 0 that means none.
    rows = b"\0" + image.tobytes("raw", image.mode, image.width + 1)[:-1]
    header = struct.pack(">IIBBxxx", *image.size, _BIT_DEPTH, _INDEXED_COLOUR)
    chunks = ((b"IHDR", header), (b"PLTE", palette), (b"IDAT", compress(rows, 2)), (b"IEND", b""))
    return _SIGNATURE + b"".join(_chunk(*each) for each in chunks)


def _chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", crc32(content, crc32(kind)))
