"""The size of drawn text, the same on every machine."""

from __future__ import annotations

from functools import lru_cache
from itertools import repeat

#: Helvetica's widths in thousandths of the font's size, which Arial shares.
_WIDTHS = {
    character: width
    for width, characters in {
        191: "'",
        222: "ijl",
        260: "|",
        278: " !,./:;I[\\]ft",
        333: "()-`r{}",
        355: '"',
        389: "*",
        469: "^",
        500: "Jcksvxyz",
        584: "+<=>~",
        611: "FTZ",
        667: "&ABEKPSVXY",
        722: "CDHNRUw",
        778: "GOQ",
        833: "Mm",
        889: "%",
        944: "W",
        1015: "@",
    }.items()
    for character in characters
}
_USUAL_WIDTH = 556
_FIXED_WIDTH = 600
_BOLD_FACTOR = 1.06
_LINE_HEIGHT = 1.15
_FIXED_FAMILIES = ("courier", "mono", "consolas", "menlo", "monaco", "console", "fixed", "terminal")


@lru_cache(maxsize=64)
def _is_fixed(family: str) -> bool:
    return any(name in family.lower() for name in _FIXED_FAMILIES)


def measure(text: str, family: str, size_px: float, bold: bool) -> tuple[float, float]:
    """Width and height in pixels."""
    lines = text.expandtabs().split("\n")
    width: float
    if _is_fixed(family):
        width = max(map(len, lines)) * _FIXED_WIDTH
    else:
        width = max(sum(map(_WIDTHS.get, line, repeat(_USUAL_WIDTH))) for line in lines)
        width *= _BOLD_FACTOR if bold else 1
    return width * size_px / 1000, len(lines) * size_px * _LINE_HEIGHT
