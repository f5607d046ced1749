"""A contract's clauses, put together again from wrapped lines."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from invoices.intake.pages.pieces import Row

LONGEST_CLAUSE = 4000
MARGIN = 0.09  # of a page's height, where running heads and feet stand
_NUMBERED = re.compile(
    r"(?:(?:§|art\.?|article|artikel|art[ií]culo|articolo|artigo|cl[aá]usula|clause|section|madde|статья)"
    r" ?\d{1,2}[.:)ºª]?"
    r"|\d{1,2}(?:\.\d{1,2}){0,3}[.)、](?!\d)|\d{1,2}(?:\.\d{1,2}){1,3}(?= )|\(?[a-z]\)|\(\d{1,2}\)|[ivx]{1,4}\.(?= )"
    r"|第[一二三四五六七八九十\d]{1,3}条|[一二三四五六七八九十]{1,3}、|[•·▪–*-](?= ))\s*[-–:]?\s*",
    re.IGNORECASE,
)
_CLOSED = re.compile(r"[.;:!?。；：][\"”»)]?$")


@dataclass(frozen=True)
class Clause:
    page: int
    heading: str
    text: str


def without_margins(rows: Sequence[Row]) -> list[Row]:
    """Leaves out page numbers, and what stands at the top or the foot of several pages."""

    def at_edge(row: Row) -> bool:
        return not MARGIN < row[0].top / row[0].sheet.height < 1 - MARGIN

    def shape(row: Row) -> str:
        return re.sub(r"\d+", "0", _line(row))

    pages = defaultdict(set)
    for row in filter(at_edge, rows):
        pages[shape(row)].add(row[0].page)
    numbered = re.compile(
        r"(?i)(?:^|\s)(?:(?:page|seite|p[aá]g\w*|sayfa|стр\w*)[.: ]+0(?: \w+ 0)?|0 ?/ ?0)$|^\W*0\W*$|第 ?0 ?页"
    )
    return [row for row in rows if not (numbered.search(shape(row)) or (at_edge(row) and len(pages[shape(row)]) > 1))]


def clauses_in(rows: Sequence[Row]) -> Iterator[Clause]:
    heading = ""
    for paragraph in _paragraphs(_in_reading_order(rows)):
        text = ""
        for line in map(_line, paragraph):
            text = _joined(text, line)
        if len(paragraph) == 1 and _is_heading(text):
            heading = text
            continue
        for start in range(0, len(text), LONGEST_CLAUSE):
            yield Clause(paragraph[0][0].page, heading, text[start : start + LONGEST_CLAUSE])
        # A heading covers its numbered parts, but not the signatures and small print after them.
        heading = heading if _NUMBERED.match(text) else ""


def _line(row: Row) -> str:
    return " ".join(word.text for piece in row for word in piece.words)


def _in_reading_order(rows: Sequence[Row]) -> list[Row]:
    """Where prose is set in two columns, the left comes first."""
    by_page = defaultdict(list)
    for row in rows:
        by_page[row[0].page].append(row)
    ordered: list[Row] = []
    for page in by_page.values():
        split = [row for row in page if len(row) == 2 and all(len(piece.text) > 25 for piece in row)]
        gutter = sorted(row[1].left for row in split)[len(split) // 2] - 2 if len(split) > 2 else 0
        crossing = [at for at, row in enumerate(page) if any(piece.left < gutter < piece.right for piece in row)]
        for start, end in zip([-1, *crossing], [*crossing, len(page)], strict=True):
            block = page[start + 1 : end]
            if gutter and sum(row in split for row in block) > 2:
                sides = (
                    [piece for piece in row if (piece.left > gutter) == right] for right in (0, 1) for row in block
                )
                block = [side for side in sides if side]
            ordered += [*block, *page[end : end + 1]]
    return ordered


def _paragraphs(rows: Sequence[Row]) -> list[list[Row]]:
    paragraphs: list[list[Row]] = []
    for row in rows:
        if paragraphs and _goes_on(paragraphs[-1], row):
            paragraphs[-1].append(row)
        else:
            paragraphs.append([row])
    return paragraphs


def _goes_on(paragraph: list[Row], row: Row) -> bool:
    above, before, line = paragraph[-1], _line(paragraph[-1]), _line(row)
    is_open = not _CLOSED.search(before)
    if number := _NUMBERED.match(line):
        # A line may begin with an amount: "18.50 per delivery".
        return is_open and bool(re.fullmatch(r"\d+\.\d\d\s*", number[0])) and not _is_heading(before)
    if len(paragraph) == 1 and _is_heading(before) and not line[0].islower():
        return False
    if row[0].page != above[0].page or row[0].top < above[0].top:
        return is_open
    near = row[0].top - above[0].bottom < 1.1 * row[0].height
    in_cells = any(
        len(one) > 1 and one[-1].left - one[-2].right > 6 * one[0].height and len(one[0].text) > 8
        for one in (above, row)
    )
    return near and not in_cells and (is_open or not _is_heading(line))


def _is_heading(line: str) -> bool:
    number = _NUMBERED.match(line)
    title = line[number.end() if number else 0 :].rstrip(":：")
    short = len(title) < (12 if re.search("[\u4e00-\u9fff]", title) else 45) and len(title.split()) <= 5
    plain = not re.search(r"[\d.;。]", title) and not title[:1].islower()
    return (
        short
        and plain
        and (bool(number and number[0][0] not in "•·▪–*-") or title.isupper() or len(title.split()) <= 2)
    )


def _joined(text: str, line: str) -> str:
    if re.search(r"[^\W\d]-$", text) and line[0].islower() and not re.match(r"(?:und|oder|and|or)\b", line):
        return text[:-1] + line
    return text + " " * bool(text and max(text[-1], line[0]) < "\u3000") + line
