"""A question in free words, put to the memory: the vendors and findings that it names say which timelines to read."""

from dataclasses import dataclass

from core.words import plain_words
from invoices.models import FindingKind, Vendor
from memory.models import Memory
from memory.records import Question, Reflection
from memory.selectors import recall, reflect

MOST_VENDORS = 3
_FINDING_WORDS = {
    FindingKind.FREIGHT: "freight shipping delivery carriage 运费",
    FindingKind.EXTRA_CHARGE: "surcharge surcharges fee fees extra",
    FindingKind.PRICE: "price prices 价格",
    FindingKind.QUANTITY: "quantity quantities 数量",
    FindingKind.TAX: "tax vat",
    FindingKind.TERMS: "net",
    FindingKind.ORDER_REFERENCE: "reference",
    FindingKind.NO_ORDER: "recurring",
    FindingKind.DUPLICATE: "duplicate duplicates 重复",
    FindingKind.BANK_CHANGE: "bank iban account",
}


@dataclass(frozen=True)
class Answer:
    findings: list[FindingKind]
    accounts: list[tuple[Vendor | None, Reflection]]  # none, if the question names no vendor and no finding
    matches: list[Memory]


def ask(text: str) -> Answer:
    asked = set(plain_words(text))
    findings = [kind for kind, words in _FINDING_WORDS.items() if asked.intersection(plain_words(words))]
    vendors = _named_vendors(asked)
    subjects: list[Vendor | None] = [*vendors] or ([None] if findings else [])
    accounts = [
        (vendor, reflect(Question(vendor=vendor.code if vendor else "", findings=findings, text=text)))
        for vendor in subjects
    ]
    return Answer(findings, accounts, recall(Question(vendor=vendors[0].code if len(vendors) == 1 else "", text=text)))


def _named_vendors(asked: set[str]) -> list[Vendor]:
    """Those whose code, name or alias is there in full; failing that, those whose name begins with a word of it."""
    names = {
        vendor: [words for name in (vendor.name, vendor.code, *vendor.aliases) if (words := plain_words(name))]
        for vendor in Vendor.objects.only("code", "name", "aliases")
    }
    whole = [vendor for vendor, spellings in names.items() if any(map(asked.issuperset, spellings))]
    begun = [vendor for vendor, spellings in names.items() if spellings and spellings[0][0] in asked]
    return (whole or begun)[:MOST_VENDORS]
