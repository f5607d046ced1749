"""Papers that are no bills, in a supplier's own layout with another title, labels and columns."""

from dataclasses import dataclass, field, replace

from tests.papers.bills import Bill
from tests.papers.fourth.common import add_columns
from tests.papers.goods import cents
from tests.papers.sheet import Sheet


@dataclass
class Form:
    kind: str
    title: str
    number: str
    note: str
    changes: dict = field(default_factory=dict)  # the layout's arguments
    open_bills: int = 0  # listed in place of goods


FORMS = {
    "statement": Form(
        "statement",
        "Statement",
        "ST{}",
        "These invoices are open on your account. If you have just paid, thank you.",
        {
            "box": "AMOUNT DUE",
            "facts": "Terms=Net 30|Property ID={account}|Currency=EUR",
            "columns": "Date=28<{on}|Description=62<{text} #{bill}|Due Date=30<{by}|Charge=30>€{amount}|"
            "Balance=32>€{so_far}",
            "totals": "*Amount Due=€{total}",
        },
        5,
    ),
    "open_items": Form(
        "statement",
        "Offene-Posten-Liste",
        "{}",
        "Bitte gleichen Sie die Posten mit Ihrer Buchhaltung ab.",
        {
            "facts": "Mandant:={account}|Stand:={date}",
            "columns": "Beleg=36<{text}|Rechnungs-Nr.=38<{bill}|Datum=34<{on}|Fällig=34<{by}|Betrag EUR=30>{amount}",
            "totals": "*Saldo EUR={total}",
        },
        4,
    ),
    "dunning": Form(
        "reminder",
        "1. Mahnung",
        "M26-{:05}",
        "Diese Posten sind überfällig. Bitte zahlen Sie bis zum {soon}.",
        {
            "facts": "Nummer={number}|Datum={date}|Kunde={account}|Gebucht bis={sent}",
            "columns": "Belegart=30<{text}|Belegnr.=38<{bill}|Belegdatum=34<{on}|Fällig am=34<{by}|Stufe=13^1|"
            "Restbetrag=26>{amount}",
        },
        3,
    ),
    "rappel": Form(
        "reminder",
        "Rappel",
        "R26-{:05}",
        "Nous n'avons pas reçu votre règlement. Merci de l'effectuer avant le {soon}.",
        {
            "columns": "Désignation=104<{text} {bill} du {on}|Échue le=36<{by}|Reste dû=36>{amount} €",
            "totals": "*Montant à régler={payable} €",
        },
        1,
    ),
    "despatch": Form(
        "delivery_note",
        "Despatch Note",
        "{:05}",
        "Check weights and temperature before signing.",
        {
            "facts": "Order No={number}|Despatch Date={date}|Cust. Order No={order}|Account No={account}",
            "columns": "Pieces=15>{packs}|Details=110<{text}|Weight Kg=26>{qty}|Use By=30>{expiry}",
            "totals": "Received By=|Temperature=|Date=",
        },
    ),
    "albaran": Form("delivery_note", "Albarán", "1-{:06}", "Se facturará a fin de mes. Conforme, el cliente:"),
    "wz": Form(
        "delivery_note",
        "Wydanie zewnętrzne WZ",
        "{}/MAG/2026",
        "Towar wydano z magazynu głównego.",
        {
            "parties": ("Dostawca", "Odbiorca"),
            "sold": "Data wydania",
            "columns": "Lp=8>{pos}|Symbol=24<{code}|Nazwa=108<{text}|Ilość=26>{qty3}|j.m.=16^{unit}",
        },
    ),
    "estimate": Form(
        "quote",
        "Estimate",
        "{}",
        "Accepted By ____________ Accepted Date ________",
        {
            "party": "ADDRESS",
            "facts": "ESTIMATE #={number}|DATE={date}|EXPIRATION DATE={soon}",
            "totals": "SUBTOTAL={sub}|TAX={tax}",
            "last": "TOTAL=${total}",
        },
    ),
    "cost_letter": Form(
        "quote",
        "Kostenvoranschlag",
        "{}/26",
        "Wenn Sie einverstanden sind, kann ich am {soon} anfangen.",
        {"opening": "für die am {sent} besprochenen Arbeiten rechne ich mit folgendem Aufwand:"},
    ),
    "conferma": Form(
        "quote",
        "Conferma d'ordine",
        "{}",
        "Consegna prevista il {soon}.",
        {"payment": "Pagamento: Bonifico 30 gg data fattura"},
    ),
    "pro_forma": Form(
        "quote",
        "Pro Forma Invoice",
        "9100{:04}",
        "Not valid for VAT. The invoice follows with the goods.",
        {"terms": "Valid Until={soon}"},
    ),
    "price_sheet": Form(
        "contract",
        "Kundenpreisliste",
        "{}",
        "Nettopreise zuzüglich 4,5 % Energiezuschlag und Umsatzsteuer.",
        {
            "facts": "Liste={number}|Druckdatum={date}|Kd.-Nr.={account}|Gültig ab={soon}",
            "columns": "Art.=25<{code}|Artikel=150<{text}|ME=30<{unit}|Gültig ab=30<{soon}|EP EUR=30>{price}",
        },
    ),
}
KINDS = {name: form.kind for name, form in FORMS.items()}


def list_open_bills(bill, count, word):
    amounts = [cents(bill.total * bill.rng.randint(60, 140) / 100) for _ in range(count)]
    bill.rows = [replace(bill.rows[0], text=word, amount=amount) for amount in amounts]
    bill.sub = sum(amounts)
    bill.fields |= dict.fromkeys(("total", "payable"), bill.figure(bill.sub))

    def entry(row, position):
        ago = 42 + (count - position) * 14
        days = {"on": bill.day(-ago), "by": bill.day(30 - ago)}
        return days | {"bill": bill.numbered(ago), "so_far": bill.figure(sum(amounts[:position]))}

    add_columns(bill, entry)


def draw(name, supplier, buyer, index):
    form = FORMS[name]
    bill = Bill(supplier, buyer, index, kind=form.kind, count=6)
    if form.open_bills:
        list_open_bills(bill, form.open_bills, bill.fields["title"])
    number = form.number.format(bill.serial + 4000)
    bill.fields |= {"title": form.title, "TITLE": form.title.upper(), "number": number, "terms": form.note}
    sheet = Sheet(bill)
    list(supplier.draw(sheet, bill, **form.changes))
    return sheet
