from django.urls import path
from rest_framework.routers import SimpleRouter

from invoices.advice.api import ProposeTermView
from invoices.api import senders
from invoices.api.controls import ControlsView, CurrencyLimitViewSet, SampleViewSet
from invoices.api.invoices import DecisionViewSet, InvoiceViewSet
from invoices.api.orders import OrderViewSet, ReceiptViewSet
from invoices.api.prices import PriceRisesView, PriceViewSet
from invoices.api.terms import TermViewSet
from invoices.api.vendors import BankChangeViewSet, VendorViewSet
from invoices.assistant.api import urlpatterns as assistant_routes
from invoices.contracts.api import ContractViewSet
from invoices.export.api import ExportViewSet
from invoices.insight import api as insight
from invoices.intake import api as intake
from invoices.mailbox import api as mailbox
from invoices.papers import api as papers
from invoices.triage import api as triage

router = SimpleRouter()
router.register("invoices", InvoiceViewSet)
router.register("decisions", DecisionViewSet)
router.register("vendors", VendorViewSet)
router.register("bank-changes", BankChangeViewSet)
router.register("orders", OrderViewSet)
router.register("receipts", ReceiptViewSet)
router.register("terms", TermViewSet)
router.register("prices", PriceViewSet)
router.register("contracts", ContractViewSet, "contract")
router.register("samples", SampleViewSet)
router.register("currency-limits", CurrencyLimitViewSet)
router.register("exports", ExportViewSet)

urlpatterns = [
    path("terms/propose/", ProposeTermView.as_view(), name="propose-term"),
    path("payables-controls/", ControlsView.as_view(), name="payables-controls"),
    path("price-rises/", PriceRisesView.as_view(), name="price-rises"),
    *senders.urlpatterns,
    *insight.urlpatterns,
    *intake.urlpatterns,
    *triage.urlpatterns,
    *mailbox.urlpatterns,
    *papers.urlpatterns,
    *router.urls,
    *assistant_routes,
]
