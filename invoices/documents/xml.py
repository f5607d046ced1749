"""XML from strangers, parsed with limits, and read by local names so that every version of a syntax fits."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, TypeVar, cast

from lxml import etree

from invoices.documents.parsed import Adjustment, UnreadableDocument
from invoices.documents.values import to_date, to_decimal

MAX_DEPTH = 64
MAX_ELEMENTS = 400_000
# UNTDID 4461: cards and direct debits, which the seller collects.
COLLECTED_MEANS = frozenset({"48", "49", "54", "55", "59"})

T = TypeVar("T")


@dataclass(frozen=True)
class Node:
    """An element. Paths are local names joined by "/"; where several paths are given, the first with a value wins."""

    element: Any

    @property
    def name(self) -> str:
        return str(self.element.tag).rpartition("}")[2]

    @property
    def value(self) -> str:
        return " ".join((self.element.text or "").split())

    def all(self, *paths: str) -> list["Node"]:
        return [Node(found) for path in paths for found in self.element.iterfind("{*}" + path.replace("/", "/{*}"))]

    def one(self, *paths: str) -> "Node":
        """The first match, or an empty node, in which nothing is found."""
        return next(iter(self.all(*paths)), None) or Node(etree.Element("absent"))

    def texts(self, *paths: str) -> list[str]:
        return [node.value for node in self.all(*paths) if node.value]

    def text(self, *paths: str) -> str:
        return next(iter(self.texts(*paths)), "")

    def number(self, *paths: str) -> Decimal | None:
        return _first(self.all(*paths), to_decimal)

    def day(self, *paths: str) -> date | None:
        return _first(self.all(*paths), to_date)

    def rate(self, *paths: str, category: str) -> Decimal | None:
        """A tax rate. The categories that bear no tax (UNTDID 5305) may leave it out."""
        rate = self.number(*paths)
        return Decimal(0) if rate is None and self.text(category) in ("AE", "E", "G", "K", "O", "Z") else rate

    def money(self, path: str, currency: str) -> Decimal | None:
        """The amount in this currency; a document may repeat it, even first, in the tax authority's."""
        nodes = self.all(path)
        own = [node for node in nodes if node.element.get("currencyID", currency).upper() == currency]
        return _first(own or (nodes if len(nodes) == 1 else []), to_decimal)


def _first(nodes: list[Node], convert: Callable[[str], T]) -> T | None:
    for node in nodes:
        if node.value:
            try:
                return convert(node.value)
            except ValueError as error:
                raise UnreadableDocument(f"<{node.name}> on line {node.element.sourceline} {error}.") from error
    return None


def split_adjustments(
    nodes: list[Node], read: Callable[[Node], Adjustment]
) -> tuple[tuple[Adjustment, ...], tuple[Adjustment, ...]]:
    """Charges and allowances, which both syntaxes list together."""
    charges: list[Adjustment] = []
    allowances: list[Adjustment] = []
    for node in nodes:
        is_charge = node.text("ChargeIndicator/Indicator", "ChargeIndicator").lower() in ("true", "1")
        (charges if is_charge else allowances).append(read(node))
    return tuple(charges), tuple(allowances)


class _Limits:
    """A parser target that builds nothing, and stops at the first thing that an invoice never needs."""

    def __init__(self) -> None:
        self.depth = self.elements = 0

    def doctype(self, *_: object) -> None:
        raise UnreadableDocument("The XML declares a DOCTYPE or entities, which e-invoices may not use.")

    def start(self, _tag: str, _attributes: object) -> None:
        self.depth += 1
        self.elements += 1
        if self.depth > MAX_DEPTH:
            raise UnreadableDocument(f"The XML is nested more than {MAX_DEPTH} levels deep.")
        if self.elements > MAX_ELEMENTS:
            raise UnreadableDocument(f"The XML has more than {MAX_ELEMENTS:,} elements.")

    def end(self, _tag: str) -> None:
        self.depth -= 1

    def close(self) -> None:
        pass


def parse_xml(content: bytes) -> Node:
    # huge_tree admits the long text of an embedded attachment; _Limits bounds the rest.
    options: dict[str, Any] = {"resolve_entities": False, "no_network": True, "load_dtd": False, "huge_tree": True}
    content = content.lstrip()
    try:
        checker = etree.XMLParser(target=cast(Any, _Limits()), **options)
        for start in range(0, len(content), 65536):  # in pieces, so that a refusal ends the work at once
            checker.feed(content[start : start + 65536])
        return Node(etree.fromstring(content, etree.XMLParser(remove_comments=True, remove_pis=True, **options)))
    except etree.XMLSyntaxError as error:
        raise UnreadableDocument(f"The XML is broken: {error.msg}.") from error
