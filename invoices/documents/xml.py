"""XML from strangers, read by local names so that every version of a syntax fits."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, TypeVar

from lxml import etree

from invoices.documents.parsed import Adjustment, UnreadableDocument
from invoices.documents.values import to_date, to_decimal

MOST_MISSPELT_NAMESPACES = 10  # the parser lists only so many faults, and more could hide a real one
_LEGACY_ENCODING = re.compile(rb"encoding=.(windows-125[0-8]|iso-8859-[1-9]|gbk|gb2312|gb18030)\b", re.IGNORECASE)

T = TypeVar("T")


@dataclass(frozen=True)
class Node:
    """An element, or one of its attributes.

    Paths are local names joined by "/", and may end in "@attribute". Of several paths, the first with a value wins.
    """

    element: Any
    attribute: str = ""

    @property
    def name(self) -> str:
        return self.attribute or str(self.element.tag).rpartition("}")[2]

    @property
    def value(self) -> str:
        text = self.element.get(self.attribute) if self.attribute else self.element.text
        return " ".join((text or "").split())

    def all(self, *paths: str) -> list["Node"]:
        return [node for path in paths for node in self._at(path)]

    def _at(self, path: str) -> list["Node"]:
        steps, _, attribute = path.partition("@")
        steps = steps.rstrip("/") or "."
        found = [self.element] if steps == "." else self.element.findall("{*}" + steps.replace("/", "/{*}"))
        return [Node(element, attribute) for element in found]

    def one(self, *paths: str) -> "Node":
        """The first match, or an empty node, in which nothing is found."""
        return next(iter(self.all(*paths)), None) or Node(etree.Element("absent"))

    def texts(self, *paths: str) -> list[str]:
        return [node.value for node in self.all(*paths) if node.value]

    def text(self, *paths: str) -> str:
        return next(iter(self.texts(*paths)), "")

    def flag(self, *paths: str) -> bool:
        return self.text(*paths).lower() in ("true", "1")

    def read(self, convert: Callable[[str], T], *paths: str) -> T | None:
        """The first value, converted. A ValueError's words become the reason to refuse the document."""
        return _first(self.all(*paths), convert)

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


def peek(content: bytes) -> Node:
    """The root with its attributes, from the start of the file alone. An empty node if that is no XML."""
    parser = etree.XMLPullParser(["start"], resolve_entities=False, no_network=True, load_dtd=False)
    with suppress(etree.XMLSyntaxError):
        parser.feed(content[:4096].lstrip())
    return next((Node(element) for _, element in parser.read_events()), Node(etree.Element("absent")))


def parse_xml(content: bytes) -> Node:
    try:
        root = _root(content.lstrip())
    except etree.XMLSyntaxError as error:
        if error.code == etree.ErrorTypes.ERR_NO_MEMORY:  # type: ignore[attr-defined]
            raise MemoryError from error
        if "depth" in error.msg:
            raise UnreadableDocument("The XML is nested too deeply.") from error
        raise UnreadableDocument(f"The XML is broken: {error.msg}.") from error
    if root.getroottree().docinfo.doctype:
        raise UnreadableDocument("The XML declares a DOCTYPE or entities, which e-invoices may not use.")
    return Node(root)


def _root(content: bytes, *, recover: bool = False) -> Any:
    parser: Any = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
        huge_tree=True,  # admits the long text of an embedded attachment
        remove_comments=True,
        remove_pis=True,
        recover=recover,
    )
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError:
        # Italian files come with misspelt namespaces, and only local names are read here.
        faults = [fault.type_name for fault in parser.error_log]
        if recover or set(faults) != {"WAR_NS_URI"} or len(faults) > MOST_MISSPELT_NAMESPACES:
            raise
        return _root(content, recover=True)


def as_text(content: bytes) -> str:
    """A file's start for a person to read, in the encoding that it declares."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    declared = _LEGACY_ENCODING.search(content[:200])
    return content.decode(declared[1].decode() if declared else "utf-8-sig", errors="replace")
