"""Tables that run over pages. A column is `heading=width<template`, with `<`, `^` or `>` to align it."""

import re
from dataclasses import dataclass
from itertools import groupby

from tests.papers.goods import ZERO


@dataclass
class Style:
    size: float = 0
    shade: str | None = None  # behind the headings
    ink: str = "black"  # of the headings
    lines: str = "head"  # any of: head, rows, columns, dashes
    colour: str = "black"  # of the lines
    zebra: str | None = None
    pad: float = 1.2
    figures: float = 0  # beside a wrapped description: 0 at the top, 0.5 in the middle, 1 at the bottom
    under: str = ""  # a second line under the description
    group: str = ""
    subtotal: str = ""
    carry: str = ""  # two labels: at the foot of a page, and at the head of the next
    down_to: float = 0  # the columns' lines run at least to here


class Table:
    def __init__(self, sheet, x, columns, style):
        self.s, self.x, self.columns = sheet, x, []
        self.style = Style(**sheet.table_style | style)
        self.size = self.style.size or sheet.size
        self.step = self.size * 0.43
        for column in columns.split("|"):
            heading, width, align, template = re.fullmatch(r"(.*)=(\d+)([<^>])(.*)", column, re.S).groups()
            self.columns.append((heading, x, int(width), align, template))
            x += int(width)
        self.right = x
        self.sum_at = next((c[1] + c[2] - 1.2 for c in self.columns if "{amount}" in c[4]), x)

    def height(self, cells):
        return max(map(len, cells)) * self.step + 2 * self.style.pad

    def band(self, cells, *, shade=None, bold=False, ink="black", figures=0, lines=0):
        s, style, height = self.s, self.style, self.height(cells)
        lines = lines or max(map(len, cells))
        if shade:
            s.box(self.x, s.y, self.right - self.x, height, shade, None)
        for (_, left, width, align, _), cell in zip(self.columns, cells, strict=True):
            at = left + {"<": 1.2, "^": width / 2, ">": width - 1.2}[align]
            top = s.y + style.pad + self.step * (0.78 + max(0, lines - len(cell)) * figures)
            for i, text in enumerate(cell):
                if s.put(at, top + i * self.step, text, self.size, align, bold, ink) > width - 1.4:
                    s.faults.append(f"{text!r} is wider than its column")
        self.uprights(height)
        s.y += height
        if "rows" in style.lines:
            self.rule()

    def uprights(self, height):
        if "columns" in self.style.lines:
            for x in [column[1] for column in self.columns] + [self.right]:
                self.s.box(x, self.s.y, 0, height, None, self.style.colour)

    def rule(self):
        s = self.s
        if "dashes" in self.style.lines:
            s.put(self.x, s.y + 2.6, "-" * int((self.right - self.x) / (self.size * 0.2125)), self.size)
            s.y += 3.4
        elif self.style.lines:
            s.rule(self.x, s.y, self.right, self.style.colour)

    def head(self):
        if "columns" in self.style.lines or "dashes" in self.style.lines:
            self.rule()
        if any(column[0] for column in self.columns):
            cells = [self.s.wrap(c[0], c[2] - 2.2, self.size, True) for c in self.columns]
            self.band(cells, shade=self.style.shade, bold=True, ink=self.style.ink, figures=self.style.figures)
            self.rule()

    def across(self, label, amount=None):
        s = self.s
        y = s.y + self.step + 0.8
        if amount is None:
            s.put(self.x + 1.2, y, label, self.size, bold=True)
        else:
            s.put(self.sum_at - 28, y, label, self.size, ">", True)
            s.put(self.sum_at, y, s.bill.figure(amount), self.size, ">", True)
        s.y = y + 2
        if "rows" in self.style.lines:
            self.rule()

    def make_room(self, height, so_far):
        if self.s.y + height > self.s.bottom - 6:
            labels = self.style.carry.split("|")
            self.rule()
            if self.style.carry:
                self.across(labels[0], so_far)
            self.s.new_page()
            self.head()
            if self.style.carry:
                self.across(labels[-1], so_far)

    def cells(self, fields):
        """Each column's lines, and how many of them the description takes."""
        cells, lines = [], 0
        for _, _, width, _, template in self.columns:
            cell = [self.s.fill(part, fields) or "" for part in template.split("\n")]
            if "{text}" in template:
                cell = [line for part in cell for line in self.s.wrap(part, width - 2.4, self.size)]
                lines = len(cell)
                if self.style.under and (under := self.s.fill(self.style.under, fields)):
                    cell += self.s.wrap(under, width - 2.4, self.size)
            cells.append(cell)
        return cells, lines


def grid(sheet, x, y, columns, rows, **style):
    """A table of the given rows of fields."""
    t, sheet.y = Table(sheet, x, columns, style), y
    t.head()
    for fields in rows:
        cells, _ = t.cells(fields)
        t.make_room(t.height(cells), None)
        t.band(cells)
    t.rule()


def taxes(sheet, x, y, columns, **style):
    grid(sheet, x, y, columns, sheet.bill.tax_rows(), **style)


def table(sheet, x, y, columns, **style):
    """The bill's rows."""
    t, sheet.y, bill = Table(sheet, x, columns, style), y, sheet.bill
    look, so_far = t.style, ZERO
    t.head()
    for _, members in groupby(enumerate(bill.rows, 1), lambda pair: (pair[1].delivery, pair[1].section)):
        before = so_far
        for i, (position, row) in enumerate(members):
            fields = bill.row_fields(row, position)
            fields |= {"tens": str(position * 10)} | {f"first_{k}": None if i else fields[k] for k in ("day", "note")}
            cells, lines = t.cells(fields)
            opens = look.group and not i
            t.make_room(t.height(cells) + 7 * bool(opens), so_far)
            if opens:
                t.across(sheet.fill(look.group, fields))
            t.band(cells, shade=None if position % 2 else look.zebra, figures=look.figures, lines=lines)
            so_far += row.amount
        if look.subtotal:
            t.across(sheet.fill(look.subtotal, fields), so_far - before)
    assert so_far == bill.sub
    if sheet.y < look.down_to:
        t.uprights(look.down_to - sheet.y)
        sheet.y = look.down_to
    t.rule()
