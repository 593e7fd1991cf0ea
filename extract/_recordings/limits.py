"""The most that a recording may hold. Each is several times what the ARC engine can write."""

from typing import Final

LINE_BYTES: Final = 64 * 2**20
UNPACKED_BYTES: Final = 4 * 2**30
LINES: Final = 2_000_000
LAYERS: Final = 4_000
# Of a whole record, where its layers are kept.
LAYER_PIXELS: Final = 2**30
NESTING: Final = 100
SCREEN_SIDE: Final = 256
LEVEL: Final = 100_000
