"""Papers that are no bills, on a supplier's own letterhead."""

from tests.papers.bills import Bill
from tests.papers.goods import ZERO, cents
from tests.papers.sheet import Sheet
from tests.papers.tables import grid, table
from tests.papers.wording import CLAUSES, COLUMNS, FORMS

KINDS = {
    "statement": "statement",
    "reminder": "reminder",
    "delivery": "delivery_note",
    "priced_delivery": "delivery_note",
    "quote": "quote",
    "pro_forma": "quote",
    "price_list": "contract",
    "contract": "contract",
}


def draw(form, supplier, buyer, index):
    language = supplier.locale[:2]
    bill = Bill(supplier, buyer, index, kind=KINDS[form], count=7)
    title, note = FORMS[form.removeprefix("priced_")][language]
    bill.fields |= {"title": title, "TITLE": title.upper(), "terms": note, "number": f"26-{bill.serial:05}"}
    s = Sheet(bill)
    layout = supplier.draw(s, bill)
    if form in ("priced_delivery", "quote", "pro_forma"):
        list(layout)
        return s
    next(layout)  # a layout yields once its letterhead is drawn
    words = COLUMNS[language].split("|")
    y = max(s.y, 38) + 10
    s.text(s.width - 20, y, "*{title}", 14, ">")
    s.text(s.width - 20, y + 7, f"{words[0]}: {{date}}|{words[1]}: {{number}}|{words[2]}: {{account}}", align=">")
    s.text(20, y + 7, "*{buyer}|{hotel}")
    s.y = y + 22
    BODIES[form](s, bill, words)
    return s


def ledger(bill, count, words, *, payments):
    rows, balance = [], ZERO
    for i in range(count):
        ago = (count - i) * 6 + (0 if payments else 35)
        amount = cents(bill.total * bill.rng.randint(40, 160) / 100)
        row = {"text": words[10], "no": bill.numbered(ago), "on": bill.day(-ago), "by": bill.day(30 - ago)}
        if payments and i % 3 == 2:
            amount, row = -rows[-2]["value"], row | {"text": words[11], "no": rows[-2]["no"], "by": ""}
        balance += amount
        rows.append(row | {"value": amount, "sum": bill.figure(amount), "left": bill.figure(balance)})
    return rows, f"*{words[9]} {bill.place.currency}={bill.figure(balance)}"


def statement(s, bill, w):
    rows, total = ledger(bill, bill.rng.randint(7, 11), w, payments=True)
    columns = f"{w[0]}=28<{{on}}|{w[3]}=30<{{text}}|{w[1]}=36<{{no}}|{w[7]}=28<{{by}}|{w[8]}=26>{{sum}}"
    grid(s, 18, s.y + 3, columns + f"|{w[9]}=26>{{left}}", rows)
    s.pairs(125, s.room(20), 190, total)
    s.text(20, s.y + 6, "{terms}", width=170)


def reminder(s, bill, w):
    rows, total = ledger(bill, bill.rng.randint(1, 3), w, payments=False)
    s.text(20, s.y + 6, "{terms}", width=170)
    grid(s, 18, s.y + 4, f"{w[10]}=54<{{no}}|{w[0]}=40<{{on}}|{w[7]}=40<{{by}}|{w[8]}=40>{{sum}}", rows)
    s.pairs(125, s.room(20), 190, total)
    s.text(20, s.y + 10, "IBAN {iban}|{seller}" if bill.place.account else "{seller}")


def delivery(s, bill, w):
    table(s, 18, s.y + 3, f"{w[1]}=24<{{code}}|{w[3]}=104<{{text}}|{w[4]}=26>{{qty}}|{w[5]}=20<{{unit}}")
    s.text(20, s.room(25, 12), "{terms}", width=170)
    s.rule(20, s.y + 14, 95)


def prices(s, bill, w, most=30):
    rows = [bill.row_fields(row, 1) for row in bill.goods if row.quantity and row.price > 0 and row.per == 1]
    columns = f"{w[1]}=24<{{code}}|{w[3]}=100<{{text}}|{w[5]}=20<{{unit}}|{w[6]} {bill.place.currency}=30>{{price}}"
    grid(s, 18, s.room(30, 3), columns, rows[:most])
    s.text(20, s.room(15), "{terms}", width=170)


def contract(s, bill, w):
    for number, clause in enumerate(CLAUSES[bill.supplier.locale[:2]], 1):
        s.text(20, s.room(20, 3), f"*{number}. " + clause.replace("CUR", bill.place.currency), width=170)
    prices(s, bill, w, 9)
    y = s.room(22, 16)
    for x, party in ((20, "{seller}"), (115, "{buyer}")):
        s.rule(x, y, x + 75)
        s.text(x, y + 4, party, 8)


BODIES = {
    "statement": statement,
    "reminder": reminder,
    "delivery": delivery,
    "price_list": prices,
    "contract": contract,
}
