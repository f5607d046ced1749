"""Which header is which column. What could change a cell's meaning is understood, or asked about."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from core.tables.clues import Sample
from core.tables.columns import Column, Fault, Type
from core.tables.headings import TAX_WORDS, Heading, Tax, read_heading
from core.tables.placing import Layout
from core.tables.text import fold, quoted

Rank = tuple[bool, int]
_LOOSE = 4  # the first rank of a loose word


class Headers:
    """Recognises a kind's columns by their names and synonyms, and by what the user has mapped."""

    def __init__(self, columns: Sequence[Column], mapped: Mapping[str, str]) -> None:
        self.columns = columns
        self.mapped = mapped

    def match(self, layout: Layout) -> tuple[dict[str, int], list[Fault]]:
        """The position of each column that the table has, and what is missing or doubtful."""
        positions, faults = self._as_mapped(layout)
        disputed = self._by_name(layout, positions, faults)
        spare = [each for index, each in enumerate(layout.samples) if each.header and index not in positions.values()]
        for column in self.columns:
            if column.name in positions:
                sample = layout.samples[positions[column.name]]
                if doubt := _misfit(column, sample) or (
                    column.name not in self.mapped and _doubt(column, sample, layout)
                ):
                    faults[column.name] = doubt
            elif column.required:
                alike = [each for each in spare if fold(column.name) in each.heading.whole] or spare[:12]
                hint = f" It may be one of: {', '.join(quoted(each.header) for each in alike)}." if alike else ""
                faults.setdefault(column.name, f"This column is required, and no header names it.{hint}")
        unexplained = [sample for sample in spare if sample not in disputed]
        for column in self.columns:
            if column.name not in faults and column.name not in self.mapped:
                taken = layout.samples[positions[column.name]] if column.name in positions else None
                suspects = dict(_suspects(column, unexplained, found=taken is not None))
                if taken and column.is_sensitive:
                    suspects |= _rivals(column, taken, unexplained, layout)
                if suspects:
                    faults[column.name] = _suspicion(column, suspects, taken)
                    unexplained = [sample for sample in unexplained if sample not in suspects]
        return positions, [Fault(layout.header_row, name, message, "columns") for name, message in faults.items()]

    def _as_mapped(self, layout: Layout) -> tuple[dict[str, int], dict[str, str]]:
        folded = [fold(header) or header for header in layout.headers]
        positions, faults = {}, {}
        for name, header in self.mapped.items():
            if header and header in layout.headers:
                positions[name] = layout.headers.index(header)
            elif header and (fold(header) or header) in folded:
                positions[name] = folded.index(fold(header) or header)
            elif header:
                faults[name] = f"The file has no column {quoted(header)}."
        return positions, faults

    def _by_name(self, layout: Layout, positions: dict[str, int], faults: dict[str, str]) -> list[Sample]:
        """Gives each column its best header. Returns the headers that tie for one."""
        claims: defaultdict[tuple[Rank, int], list[int]] = defaultdict(list)
        for order, column in enumerate(self.columns):
            if column.name not in self.mapped and not column.refusal:
                for index, rank in _claims(column, layout):
                    claims[rank, order].append(index)
        disputed: list[Sample] = []
        for (_, order), indexes in sorted(claims.items()):
            name, free = self.columns[order].name, [index for index in indexes if index not in positions.values()]
            if name in positions or name in faults:
                continue
            if len(free) == 1:
                positions[name] = free[0]
            elif free:
                faults[name] = f"It could be {' or '.join(quoted(layout.headers[index]) for index in free)}."
                disputed += [layout.samples[index] for index in free]
        return disputed


def _claims(column: Column, layout: Layout) -> Iterator[tuple[int, Rank]]:
    """A column's own name outranks a synonym, either outranks a header with a remark, and a loose word comes last."""
    own, synonyms, loose = fold(column.name), column.folded_synonyms, column.folded_loose
    for index, sample in enumerate(layout.samples):
        whole, name = read_heading(layout.plain_headers[index]).whole, sample.heading.name
        tests = [whole == own, whole in synonyms, name == own, name in synonyms]
        if any(tests) and (own not in loose or column.fits(sample)):
            place = tests.index(True)
        elif (word := whole if whole in loose else name) in loose and column.fits(sample):
            place = _LOOSE + loose.index(word)
        else:
            continue
        if column.required or sample.heading.scale or not _misfit(column, sample):
            converted = column.money is Tax.EITHER and sample.heading.tax is Tax.WITH
            yield index, (converted or bool(_misfit(column, sample)), place)


def _misfit(column: Column, sample: Sample) -> str:
    """Why this header cannot be this column, whoever says so."""
    heading = sample.heading
    if column.refusal:
        return f"{column.refusal} Say that the file has no such column, to leave {quoted(sample.header)} out."
    if column.money in (Tax.WITH, Tax.WITHOUT) and heading.tax not in (None, column.money):
        return f"{quoted(sample.header)} is {heading.tax}, and this column is {column.money}."
    if column.money and heading.scale:
        return f"{quoted(sample.header)} says {quoted(heading.scale)}. Give plain amounts, under a header without that."
    if column.money and column.required and not heading.tax and heading.mentions(f"{TAX_WORDS}, 税"):
        return f'{quoted(sample.header)} speaks of tax. Make that "(incl. tax)" or "(excl. tax)".'
    return ""


def _doubt(column: Column, sample: Sample, layout: Layout) -> str:
    """What the header or the title says that is not understood. Mapping the column says that it changes nothing."""
    heading, remedy = sample.heading, "To take its cells as they stand, map the column to it."
    if said := not_understood(column, heading):
        return f"{quoted(sample.header)} says {quoted(said[0])}, which may change what its cells mean. {remedy}"
    if column.money and column.money is not Tax.WITH and column.required and not heading.tax:
        for title in layout.titles:
            if read_heading(title).tax is Tax.WITH:
                return (
                    f"The file says {quoted(title)}. If {quoted(sample.header)} includes tax, "
                    f'add "(incl. tax)" to that header. {remedy}'
                )
    return ""


def not_understood(column: Column, heading: Heading) -> list[str]:
    """What a header says that could change this column's meaning, and that reading it does not honour."""
    return [*_unknown_remarks(column, heading), *_out_of_place(column, heading)] if column.is_sensitive else []


def _unknown_remarks(column: Column, heading: Heading) -> list[str]:
    names = {fold(column.name), *column.folded_synonyms, *column.folded_loose}
    return [
        remark
        for remark in heading.remarks
        if not names
        & {fold(remark), read_heading(remark).name, heading.name + fold(remark), fold(remark) + heading.name}
    ]


def _out_of_place(column: Column, heading: Heading) -> Iterator[str]:
    if heading.percent and column.type is not Type.PERCENT:
        yield "%"
    if heading.currency and not column.takes_currency:
        yield heading.currency
    if heading.unit and not column.measured:
        yield heading.unit


def _suspects(column: Column, samples: list[Sample], *, found: bool) -> Iterator[tuple[Sample, str]]:
    for sample in samples:
        cells = (clue.cell_in(sample) for clue in column.clues if clue.even_if_found or not found)
        if cell := next(filter(None, cells), None):
            yield sample, cell


def _rivals(column: Column, taken: Sample, spare: list[Sample], layout: Layout) -> dict[Sample, str]:
    """Headers that name this column too, over other cells. "Price" beside "Unit price" is plainly something else."""
    claimed = (
        layout.samples[index]
        for index, (other_basis, place) in _claims(column, layout)
        if not other_basis and place < _LOOSE
    )
    return {
        sample: min(others)
        for sample in claimed
        if sample in spare
        and sample.heading.whole not in taken.heading.whole
        and (others := set(sample.texts) - set(taken.texts))
    }


def _suspicion(column: Column, suspects: dict[Sample, str], taken: Sample | None) -> str:
    named = " and ".join(f"{quoted(sample.header)} (as in {quoted(cell)})" for sample, cell in suspects.items())
    if column.refusal:
        return (
            f"{named} would be left out. {column.refusal} If it changes nothing, say that the file has no such column."
        )
    if taken:
        return f"It could be {quoted(taken.header)}, but {named} would then be left out. Map the one that counts."
    return f"{named} would be left out, and may be this column. Map it, or say that the file has no such column."
