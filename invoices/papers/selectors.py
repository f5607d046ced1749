from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q, QuerySet

from invoices.intake.pages.proposal import Proposal
from invoices.intake.pages.sheets import Sheet
from invoices.models import Companion, Invoice, Original, Pages, Paper, Status
from invoices.models.invoices import VOID
from invoices.rules.stored import from_json


def proposal_of(pages: Pages) -> Proposal:
    return from_json(Proposal, pages.proposal)


def sheets_of(companion: Companion) -> Sequence[Sheet]:
    return from_json(list[Sheet], companion.sheets)


def listed(papers: QuerySet[Paper]) -> QuerySet[Paper]:
    return papers.select_related("vendor", "original", "entered_by").defer("original__content")


def bills_in(original: Original) -> QuerySet[Invoice]:
    """Those that it states, and those that it is the second file of."""
    joined = list(Companion.objects.filter(original=original).values_list("invoice", flat=True))
    bills = Invoice.objects.filter(Q(original=original) | Q(id__in=joined)).exclude(status=Status.DISCARDED)
    return bills.select_related("vendor").order_by("id")


def papers_in(original: Original) -> QuerySet[Paper]:
    """Those of an earlier copy of the file too, since a paper is filed once."""
    return listed(Paper.objects.filed().filter(original__sha256=original.sha256)).order_by("id")


def bills_by_file(original_ids: Sequence[int]) -> defaultdict[int, list[Invoice]]:
    """`bills_in` for the many files of a list."""
    second = dict(Companion.objects.filter(original__in=original_ids).values_list("invoice", "original"))
    bills = Invoice.objects.filter(Q(original__in=original_ids) | Q(id__in=second)).exclude(status=Status.DISCARDED)
    found = defaultdict(list)
    for bill in bills.select_related("vendor").defer("document").order_by("id"):
        for file in filter(None, (bill.original_id, second.get(bill.id))):
            found[file].append(bill)
    return found


def papers_by_file(original_ids: Sequence[int]) -> defaultdict[int, list[Paper]]:
    """`papers_in` for the many files of a list."""
    digests = dict(Original.objects.filter(id__in=original_ids).values_list("id", "sha256"))
    by_digest = defaultdict(list)
    for paper in listed(Paper.objects.filed().filter(original__sha256__in=digests.values())).order_by("id"):
        by_digest[paper.original.sha256].append(paper)
    return defaultdict(list, {file: by_digest[digest] for file, digest in digests.items()})


def same_paper(sha256: str, numbers: list[int]) -> Paper | None:
    """The paper that was made of these pages of this file, even if it has turned out to be a bill."""
    return Paper.objects.filter(original__sha256=sha256, page_numbers=numbers).order_by("id").first()


def is_untouched(invoice: Invoice) -> bool:
    """No person has decided, confirmed or edited it, and it has not been handed over for payment."""
    return not (
        invoice.status in VOID
        or invoice.batch_id
        or invoice.reopened
        or invoice.alteration
        or invoice.decisions.exists()
        or invoice.editors.exists()
        or Pages.objects.filter(invoice=invoice).exclude(corrected=None).exists()
    )
