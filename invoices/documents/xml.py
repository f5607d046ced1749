"""XML from strangers, read by local names so that every version of a syntax fits."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, TypeVar

from lxml import etree

from invoices.documents.parsed import Adjustment, UnreadableDocument
from invoices.documents.values import to_date, to_decimal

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

    def flag(self, *paths: str) -> bool:
        return self.text(*paths).lower() in ("true", "1")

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
        is_charge = node.flag("ChargeIndicator/Indicator", "ChargeIndicator")
        (charges if is_charge else allowances).append(read(node))
    return tuple(charges), tuple(allowances)


def parse_xml(content: bytes) -> Node:
    # huge_tree admits the long text of an embedded attachment.
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, load_dtd=False, huge_tree=True, remove_comments=True, remove_pis=True
    )
    try:
        root: Any = etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if error.code == etree.ErrorTypes.ERR_NO_MEMORY:  # type: ignore[attr-defined]
            raise MemoryError from error
        if "depth" in error.msg:
            raise UnreadableDocument("The XML is nested too deeply.") from error
        raise UnreadableDocument(f"The XML is broken: {error.msg}.") from error
    if root.getroottree().docinfo.doctype:
        raise UnreadableDocument("The XML declares a DOCTYPE or entities, which e-invoices may not use.")
    return Node(root)
