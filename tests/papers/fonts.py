"""Font families by a short name, registered when first used."""

from functools import cache
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

FOLDER = Path("/usr/share/fonts/truetype")
BUILT_IN = {
    "helvetica": ("Helvetica", "Helvetica-Bold"),
    "times": ("Times-Roman", "Times-Bold"),
    "courier": ("Courier", "Courier-Bold"),
}
FILES = {
    "arial": ("LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf"),
    "narrow": ("LiberationSansNarrow-Regular.ttf", "LiberationSansNarrow-Bold.ttf"),
    "serif": ("LiberationSerif-Regular.ttf", "LiberationSerif-Bold.ttf"),
    "mono": ("LiberationMono-Regular.ttf", "LiberationMono-Bold.ttf"),
    "verdana": ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
    "tahoma": ("DejaVuSansCondensed.ttf", "DejaVuSansCondensed-Bold.ttf"),
    "georgia": ("DejaVuSerifCondensed.ttf", "DejaVuSerifCondensed-Bold.ttf"),
    "console": ("DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf"),
    "chinese": ("wqy-microhei.ttc", "wqy-microhei.ttc"),
}


def font_file(family, bold):
    name = FILES[family][bold]
    for path in FOLDER.glob(f"*/{name}"):
        return str(path)
    raise SystemExit(f"The font {name} is not installed. tests/papers/README.md lists the packages.")


@cache
def font(family, bold=False):
    if family in BUILT_IN:
        return BUILT_IN[family][bold]
    name = FILES[family][bold]
    pdfmetrics.registerFont(TTFont(name, font_file(family, bold)))
    return name


def can_draw(name, text):
    glyphs = getattr(pdfmetrics.getFont(name).face, "charToGlyph", None)
    return all(ord(c) in glyphs if glyphs else c.encode("cp1252", "ignore") for c in text)
