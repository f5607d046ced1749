"""Rows that leave blank what the row above has said, as the later lines of an order often do."""

from collections.abc import Mapping, Sequence

from core.tables.text import Cell, filled


def carry_down(lines: dict[int, Sequence[Cell]], identity: Sequence[int], others: Sequence[int]) -> int:
    """Fills such rows in, and counts them.

    `identity` has the positions of the cells that tell one document from another, its number first. A row continues
    the one above if it leaves them all blank, or if it has the same number and contradicts none of them. A row that
    lacks only its number may be another document, so it stays as it is.
    """
    above: Mapping[int, Cell] = {}
    count = 0
    for number, line in lines.items():
        given = {index: line[index] for index in identity if filled(line[index])}
        if len(given) == len(identity):
            above = {index: line[index] for index in (*identity, *others)}
        elif above and (not given or (identity[0] in given and given.items() <= above.items())):
            lines[number] = [cell if filled(cell) else above.get(index, cell) for index, cell in enumerate(line)]
            count += 1
        else:
            above = {}
    return count
