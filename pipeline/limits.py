"""The most that we read. Each is far above real use; docs/importing.md repeats them."""

FILE_BYTES = 500_000_000
TABLE_BYTES = 50_000_000
PAGES = 1000
PIXELS = 150_000_000
"""On a page: in its pictures, or in the page itself at 300 dpi."""
