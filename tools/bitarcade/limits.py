"""The largest input that we take. Each is far above what a board can hold."""

SOURCE_BYTES = 500_000
FILES = 200
NESTING = 150
HEX_BYTES = 8_000_000
PROGRAMS = 500
RUN_MS = 24 * 60 * 60 * 1000
GIF_MS = 10 * 60 * 1000
AFTER_CRASH_MS = 30_000
CHECK_MS = 60 * 60 * 1000
