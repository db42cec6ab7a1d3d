"""Input past these limits is refused."""

MAX_BYTES = 64 * 2**20
MAX_VALUES = 6_000_000
"""Tiny values take twenty times their size in memory. 64 MiB of real definitions has fewer than this."""
MAX_TOOLS = 50_000
MAX_PAGES = 1_000
MAX_DEPTH = 100
LIVE_TIMEOUT_SECONDS = 45.0
