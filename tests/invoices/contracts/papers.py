"""Contracts, drawn and filed."""

from django.utils import timezone

from invoices.intake.pages.proposal import Proposal
from invoices.intake.pages.reader import propose
from invoices.intake.pages.text_layer import read_sheets
from invoices.models import Original, Pages, Paper
from invoices.rules.stored import to_json
from tests.invoices.intake.drawing import draw

AGREEMENT = """
!Supply Agreement
BAK Supplies                    Date: 2026-08-20

1. Term
This agreement starts on 1 September 2026 and runs
for twelve months.

2. Charges
2.1 Delivery is free of charge.
2.2 A fuel surcharge may be added to an invoice, but shall
be agreed in writing.
2.3 The Supplier may add a pallet fee of no more than

Page 1 of 2
~
USD 12.00 to each invoice.
2.4 The minimum order is USD 80.00.

Code      Description               Unit      Price USD
ROLL      Bread rolls               each      0.36
NAP-2     Napkins <b>white</b>      100 pcs   4.20
          with the hotel's crest
CAKE      Wedding cake              each      on request
"""


def file_contract(vendor, sketch=AGREEMENT):
    content = draw(sketch)
    proposal = propose(read_sheets(content))
    original = Original.objects.create(name="agreement.pdf", media_type="application/pdf", content=content)
    paper = Paper.objects.create(
        kind="contract",
        vendor=vendor,
        paper_date=proposal.document.issue_date,
        original=original,
        received_at=timezone.now(),
    )
    Pages.objects.create(paper=paper, proposal=to_json(Proposal, proposal))
    return paper
