"""Papers that are no bills, each in its own supplier's style and words."""

from tests.papers.bills import Bill
from tests.papers.goods import ZERO, cents
from tests.papers.sheet import Sheet
from tests.papers.tables import grid, table
from tests.papers.third.common import lines

KINDS, BODIES = {}, {}


def form(kind):
    def register(body):
        KINDS[body.__name__], BODIES[body.__name__] = kind, body

    return register


def draw(name, supplier, buyer, index):
    bill = Bill(supplier, buyer, index, kind=KINDS[name], count=6)
    sheet = Sheet(bill)
    next(supplier.draw(sheet, bill))  # the letterhead
    BODIES[name](sheet, bill)
    return sheet


def opening(s, title, facts, country=""):
    s.text(20, 58, "{buyer}|{hotel}|" + country)
    s.pairs(s.width - 88, 58, s.width - 18, facts)
    s.text(20, 86, "*" + title, 13)


def letter(s, words):
    s.text(20, s.y + 6, words, width=s.width - 42)


def unpaid(b, *ages):
    """Earlier invoices of these ages in days, and their sum."""
    rows, balance = [], ZERO
    for age in ages:
        value = cents(b.total * b.rng.randint(45, 150) / 100)
        balance += value
        rows.append(
            {
                "no": b.numbered(age),
                "on": b.day(-age),
                "by": b.day(30 - age),
                "late": str(max(0, age - 30)),
                "value": value,
                "sum": b.figure(value),
                "left": b.figure(balance),
            }
        )
    return rows, balance


@form("statement")
def aged_statement(s, b):
    rows, balance = unpaid(b, 104, 77, 51, 22, 6)
    opening(s, "Statement", f"Date={{date}}|Currency=US Dollar|*Amount Due=${b.figure(balance)}", "Germany")
    grid(s, 18, 94, "Date=26<{on}|Description=66<Invoice #{no}|Charge=30>${sum}|Payment=28>|Balance=32>${left}", rows)
    ages = [rows[3]["value"] + rows[4]["value"], rows[2]["value"], rows[1]["value"], rows[0]["value"], ZERO, balance]
    labels = ("Current", "1-30 Days", "31-60 Days", "61-90 Days", "Over 90 Days", "*Amount Due")
    s.strip(18, 200, 182, "|".join(f"{k}=${b.figure(v)}" for k, v in zip(labels, ages, strict=True)), shade="#e3e3e3")


@form("statement")
def open_items(s, b):
    rows, balance = unpaid(b, 44, 37, 23, 16, 9, 2)
    opening(s, "OP-Liste Debitor {account}", "Stichtag={date}|Buchungskreis=01 Brauerei")
    grid(
        s,
        18,
        92,
        "BA=12<RE|Beleg-Nr.=30<{no}|Belegdatum=28<{on}|Nettofällig=28<{by}|Verzug=20>{late}|Soll=28>{sum}|"
        "kumuliert=30>{left}",
        rows,
    )
    s.pairs(120, s.y + 6, 193, f"*Saldo zu unseren Gunsten EUR={b.figure(balance)}")
    letter(
        s,
        "Diese Aufstellung dient dem Abgleich mit Ihrer Buchhaltung. Hören wir binnen vier Wochen nichts von Ihnen, "
        "gehen wir von übereinstimmenden Konten aus.",
    )


@form("statement")
def current_account(s, b):
    rows, balance = unpaid(b, 88, 59, 34, 12)
    opening(s, "Documentos não regularizados", "Situação em={date}|Cliente Nº={account}", "Alemanha")
    grid(
        s,
        16,
        92,
        "Documento=56<N/Fatura {no}|Data=24<{on}|Vencimento=24<{by}|Atraso=18>{late}|Por regularizar=30>{sum}|"
        "Saldo=28>{left}",
        rows,
    )
    s.strip(
        76,
        s.y + 8,
        120,
        f"Vencido={rows[2]['left']}|Por vencer={rows[3]['sum']}|*Saldo em EUR={b.figure(balance)}",
        shade="#e4e4e4",
    )
    letter(s, "Extrato para simples conferência. Se já liquidou algum destes valores, envie-nos o comprovativo.")


@form("statement")
def reconciliation(s, b):
    rows, balance = unpaid(b, 70, 41, 15)
    s.text(105, 22, "*Акт сверки", 14, "^")
    s.text(
        105,
        29,
        f"взаимных расчетов за период с {b.day(-90)} по {{date}}|между {{seller}} и {{buyer}}|({{hotel_line}})",
        align="^",
    )
    letter(
        s, "Стороны сопоставили свои записи. По данным исполнителя расчеты выглядят так, руб.:|Сальдо начальное: 0,00"
    )
    grid(s, 18, s.y + 2, "Дата=38<{on}|Документ=76<Продажа ({no})|Дебет=30>{sum}|Кредит=30>", rows)
    s.pairs(20, s.y + 5, 161, f"*Обороты за период={b.figure(balance)}|*Сальдо конечное={b.figure(balance)}")
    letter(
        s,
        f"*На {{date}} задолженность в пользу {{seller}} {b.figure(balance)} руб.||"
        f"От исполнителя ______________ М.П.                    От заказчика ______________ М.П.",
    )


@form("reminder")
def arrears_letter(s, b):
    opening(s, "We haven't had your payment", "Account number=60{account}|Date={date}", "GERMANY")
    letter(
        s,
        f"Dear Customer,||On {b.day(-47)} we sent you bill {{earlier}} for £{{total}}, including VAT of £{{tax}}. It "
        f"should have been settled by {b.day(-17)}, but nothing has reached us.||*Please pay £{{total}} by {{soon}}.|"
        f"|After that we may charge interest and arrange a visit to Marenholt House. If the business is finding it "
        f"hard to pay, ring us and we can spread the cost. If the money is on its way, thank you, and there is "
        f"nothing more to do.||Yours faithfully,||Imogen Thackray|Business Collections",
    )


@form("reminder")
def second_reminder(s, b):
    opening(s, "Unsere Schlussrechnung Nr. {earlier} - 2. Mahnung", "Projekt-Nr.:=P{account}|Datum:={date}")
    letter(
        s,
        f"Sehr geehrte Damen und Herren,||die Arbeiten im Ostflügel sind längst abgenommen, und auch auf unser "
        f"Schreiben vom {b.day(-14)} haben wir nichts von Ihnen gehört. Als kleiner Betrieb haben wir Löhne und "
        f"Material vorgestreckt. Offen sind:",
    )
    s.pairs(
        40,
        s.y + 6,
        160,
        f"Restforderung aus Rechnung vom {b.day(-58)}={{payable}} €|Mahnauslagen=5,00 €|"
        f"*Zu überweisen={b.figure(b.payable + 5)} €",
    )
    letter(
        s,
        "Wir erwarten den Eingang bis {soon}. Danach geben wir die Sache aus der Hand.||Mit freundlichen Grüßen|"
        "Ottmar Fessler",
    )


@form("reminder")
def relance(s, b):
    opening(s, "Objet : facture {earlier} échue", "Sélestat, le={date}|Code client=CL{account}", "ALLEMAGNE")
    letter(
        s,
        f"Madame, Monsieur,||En pointant votre compte, nous ne retrouvons pas le virement de {{total}} € TTC attendu "
        f"le {b.day(-19)} pour le mobilier livré à votre hôtel. Il s'agit sans doute d'un oubli.||"
        f"Nous vous saurions gré d'y remédier sous huitaine, ou de nous dire ce qui retient ce paiement. Vos "
        f"prochaines commandes resteront en attente d'ici là.||Veuillez agréer nos salutations distinguées.||"
        f"Maëlle Riedinger, comptabilité clients",
    )


@form("delivery_note")
def driver_note(s, b):
    opening(s, "Lieferschein LS{ref}", "Kto.-Nr.:=2{account}|Zustellung:={date}|Tour:=Bodensee Nord", "DEUTSCHLAND")
    table(
        s,
        19,
        92,
        "Artikel=17<{code}|Bezeichnung=68<{text}|Charge=24<{batch}|MHD=24<{expiry}|Menge=26>{qty3}|EH=15<{unit}",
    )
    letter(
        s,
        "Kerntemperatur bei Übergabe: ______ °C        Kisten retour: ______||"
        "Verrechnet wird mit der nächsten Sammelrechnung.||Übernommen von: ______________________",
    )


@form("delivery_note")
def packing_slip(s, b):
    opening(s, "PACKING LIST / DOCK RECEIPT", "SHIP DATE={date}|MANIFEST#={ref}|PURCHASE ORDER={order}", "GERMANY")
    table(
        s,
        18,
        92,
        "ITEM CODE=24<10{code}|ORDERED=20>{ordered}|SHIPPED=20>{qty}|PACK SIZE=26>{unit}|"
        "ITEM DESCRIPTION=106<{text}|LOT=26<{batch}|CHECKED=20^____",
    )
    letter(
        s,
        "COUNT ALL CASES BEFORE THE DRIVER LEAVES. SHORTS ARE NOT BACK-ORDERED. BILLING FOLLOWS SEPARATELY.||"
        "SEAL NO. 0088412     TRAILER TEMP ______ F     RECEIVED BY ____________________",
    )


@form("quote")
def offer(s, b):
    opening(s, "Offerte AN-{account}", f"Datum:={{date}}|Gültig bis:={b.day(45)}", "Deutschland")
    letter(s, "Grüezi. Schön, hat Ihnen die Degustation zugesagt. Für eine erste Lieferung schlagen wir vor:")
    table(
        s,
        19,
        s.y + 2,
        "Pos.=11<{pos}|Beschreibung=78<{text}|Menge=22>{qty2} {unit}|Einzelpreis=22>{price}|Rabatt=16>{percent}%|"
        "Preis in CHF=26>{amount}",
    )
    s.pairs(
        31, s.y + 5, 193, "Total={sub}|Zzgl. MWST 0.00%={tax}|Rundungsdifferenz={rounding}|*Betrag inkl. MWST={payable}"
    )
    letter(s, "Ein kurzes Mail genügt, und wir rösten noch in derselben Woche.")


@form("quote")
def estimate(s, b):
    opening(s, "ESTIMATE", "Estimate No#=E-{number}|Estimate Date={date}", "Germany")
    table(
        s, 15, 92, "#=9<{pos}|ITEMS & DESCRIPTION=100<{text}|QTY/HRS=22>{qty}|PRICE=26>${price}|AMOUNT($)=29>${amount}"
    )
    s.pairs(135, s.y + 7, 200, "Subtotal=${sub}|Discount (5%)=-${discount}|*TOTAL=${total} USD")
    letter(
        s,
        "Here is what I think the fall shoot will take. Accept by {soon} and I'll hold the dates, then invoice a "
        "deposit.",
    )


@form("quote")
def pro_forma(s, b):
    opening(
        s, "PROFORMA FATURA / PROFORMA INVOICE", "No=PF-{account}|Tarih / Date={date}|Teslim / Delivery=DAP", "ALMANYA"
    )
    table(
        s,
        16,
        92,
        "Malzeme / Item=90<{text}|Miktar / Qty=26>{qty}|Fiyat / Price=30>{price} EUR|Tutar / Amount=32>{amount} EUR",
    )
    s.pairs(
        120,
        s.y + 7,
        192,
        "Toplam / Sum={sub} EUR|İndirim / Discount={discount} EUR|*Net Toplam / Total={total} EUR",
        grid="black",
        step=6,
    )
    letter(
        s,
        "Mali değeri yoktur. Dokuma, yazılı onayınızdan sonra başlar.|"
        "Not for bookkeeping. Weaving starts on your written approval, and the commercial invoice travels with the "
        "goods.",
    )


@form("quote")
def confirmation(s, b):
    opening(
        s,
        "Accusé de réception de commande CM{ref}",
        f"Date={{date}}|Votre référence={{order}}|Départ atelier prévu={b.day(42)}",
        "ALLEMAGNE",
    )
    table(
        s,
        14,
        92,
        "Code=19<AR{code}|Description=84<{text}|Qté=16>{qty2}|P.U. HT=20>{price}|% Rem=16>{percent2}|"
        "Montant HT=27>{amount}",
    )
    s.pairs(
        130,
        s.y + 8,
        194,
        "Total HT={sub}|Port HT={freight}|Total TVA={tax}|*Total TTC={total} €",
        grid="black",
        shade="#cfdcec",
        step=6,
    )
    letter(
        s, "Votre commande part en fabrication. Relisez les teintes sous 48 heures. Elle sera facturée à l'expédition."
    )


@form("contract")
def tariff(s, b):
    opening(s, "Gastronomie-Abgabepreise ab " + b.day(30), "Preisgruppe=G2|Stand={date}")
    rows = [
        b.row_fields(row, 1) | {"deposit": "30,00" if row.unit == "Fass" else "3,10"} for row in b.goods if row.unit
    ]
    grid(
        s,
        19,
        92,
        "Art.=18<{code}|Bezeichnung=88<{text}|Gebinde=20<{unit}|Pfand=22>{deposit}|EUR netto=26>{price}",
        rows,
        zebra="#eee6d8",
    )
    letter(
        s,
        "Malz und Strom sind teurer geworden, darum löst diese Liste alle früheren ab. Die Preise gelten frei "
        "Keller ab 150 EUR Warenwert, zuzüglich Mehrwertsteuer.",
    )


@form("contract")
def rental_agreement(s, b):
    opening(s, "STANDARD RENTAL SERVICE AGREEMENT", "AGREEMENT #={ref}|EFFECTIVE={date}|TERM=36 MONTHS", "GERMANY")
    grid(
        s,
        18,
        92,
        "MATERIAL=24<X{code}|DESCRIPTION=86<{text}|FREQ=18^{unit}|INVENTORY=26>{qty}|UNIT PRICE=26>{price}",
        lines(b),
    )
    letter(
        s,
        "1. Company will collect, launder and return the items above, which remain its property.||"
        "2. Customer will be invoiced after each visit, with a service charge of $12.50. The least weekly charge is "
        "$35.00.||3. Prices hold for twelve months and may then rise by up to 5% a year.||"
        "4. Either party may end this agreement at the close of its term with 60 days' written notice.|||"
        "FOR COMPANY ______________________          FOR CUSTOMER ______________________",
    )


@form("contract")
def engagement(s, b):
    opening(s, "Lettera d'incarico professionale", "Verona,={date}", "Germania")
    letter(
        s,
        "*Art. 1 - Oggetto|Il committente affida allo Studio il progetto degli interni della dépendance di "
        "Malcesine.||*Art. 2 - Compenso|Le parti convengono € {sub}, oltre rivalsa del 4% e I.V.A. Lo Studio "
        "emetterà parcella alla chiusura di ciascuna fase, pagabile in trenta giorni.||*Art. 3 - Tempi|"
        "I primi elaborati saranno consegnati entro otto settimane dalla firma.||*Art. 4 - Recesso|"
        "Chi intende recedere avvisa con un mese di anticipo. Resta dovuto quanto già svolto.|||"
        "Il committente ____________________          La professionista ____________________",
    )
