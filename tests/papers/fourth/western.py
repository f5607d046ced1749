from tests.papers.fourth.common import add_columns, by_day, german_vat_number
from tests.papers.sheet import WIDE
from tests.papers.tables import table, taxes
from tests.papers.third.common import section_sum, set_quantity, supplier

FOOT = "{seller} · {address_line}|USt-IdNr. {taxid} · IBAN {iban}"


def window(s, x=22, y=48):
    s.text(x, y, "{seller} · {address_line}", 6)
    s.text(x, y + 6, "{buyer}|{hotel}", 10)


@supplier(
    "Wäscherei Linzgauer Weiß GmbH",
    "de_DE",
    "Bleichweg 4|88682 Salem",
    "26/{:05}",
    "19",
    """
    Bettbezug [135x200,155x220,200x200];Stk;1.12;420|Laken [160x260,280x290];Stk;0.865;380|Kissen 80x80;Stk;0.44;700
    [Handtuch 50x100,Duschtuch 70x140,Badvorleger];Stk;0.52;800|Serviette 50x50;Stk;0.29;900|Kochjacke;Stk;2.35;30
    """,
    "Zahlbar bis {due} ohne Abzug.",
    rows=(6, 11, 9),
    surcharge="4.5",
)
def laundry(s, b, facts="Beleg-Nr.={number}|Belegdatum={date}|Kd.-Nr.={account}|Tour=14", columns=""):
    """Like TIKOS: a column for each day's delivery, under a date."""
    s.setup("arial", 8.5, WIDE, lines="rows columns", shade="#e8e8e8", pad=0.9, footer=FOOT)
    s.text(282, 17, "*{seller}", 15, ">", "#1d5c96")
    window(s, 18, 26)
    yield
    s.pairs(215, 27, 282, facts)
    s.text(18, 57, "*{title}", 13)
    by_day(b, 7)
    days = "".join(f"{b.day(i * 2 - 14, 'dd.MM.')}=16>{{d{i}}}|" for i in range(7))
    grid = f"Art.=16<{{code}}|Artikel=68<{{text}}|{days}Gesamt=21>{{qty}}|EP=22>{{price}}|Wert EUR=26>{{amount}}"
    table(s, 17, 62, columns or grid)
    if not columns:
        totals = "Wäschewert={sub}|Energiezuschlag 4,5 %={freight}|Netto={net}|MwSt. 19 %={tax}|*Endbetrag EUR={total}"
        s.strip(102, s.room(22, 4), 180, totals, align=">")
    s.text(18, s.y + 6, "{terms}")


def deposits(bill):
    for row in bill.rows:
        if row.section == "Pfand":
            full = [r.quantity for r in bill.rows if r.section == "Vollgut" and r.unit == row.unit]
            set_quantity(row, sum(full))


@supplier(
    "Getränke Hollerbach KG",
    "de_DE",
    "Am Eiskeller 11|78333 Stockach",
    "VR26-{:05}",
    "19",
    """
    #Vollgut|!Seegold Pils 50 l KEG;Fass;118.40;6|!Tafelquelle Classic 12x0,75;Ka;7.15;40
    [Hefeweizen,Radler,Kellerbier] 20x0,50;Ka;16.90;14|[Apfelschorle,Cola,Tonic,Orangenlimo] 24x0,20;Ka;13.75;12
    #Pfand|!Pfand Fass;Fass;30.00;1|!Pfand Kasten kpl.;Ka;3.30;1
    #Leergutrücknahme|!Leergut Fass;Fass;30.00;-6|!Leergut Kasten kpl.;Ka;3.30;-55|!Einzelflasche;Fl;0.08;-60
    """,
    "Bei Zahlung bis {soon} 2 % Skonto ({early} EUR), sonst netto bis {due}.",
    rows=(2, 7, 4),
    order="B-#####",
    minus="{}-",
    adjust=deposits,
)
def drinks(
    s, b, facts="Nummer={number}|Datum={date}|Kunde={account}|Lief.-Datum={sent}|Ihre Best.={order}", columns=""
):
    """Like a drinks wholesaler's Navision: full goods, deposits and empties, with a minus behind."""
    s.setup("narrow", 9.5, pad=0.7, by_column=True, footer=FOOT)
    s.logo(138, 14, "Hollerbach", "#9a2a1e", 8)
    window(s, y=42)
    yield
    s.text(22, 76, "*{TITLE}", 14)
    s.strip(21, 80, 175, facts, shade="#eeeeee")
    if columns:
        table(s, 21, 97, columns)
        s.pairs(130, s.room(30), 195, "*Gesamt EUR={total}")
    else:
        columns = "Art.-Nr.=18<{code}|Menge=16>{qty}|Geb.=14<{unit}|Bezeichnung=72<{text}|Preis=22>{price}|"
        table(s, 21, 97, columns + "Betrag=24>{amount}|St=9^1", group="{section}", subtotal="Summe {section}")
        empties = b.figure(sum(row.amount for row in b.rows if row.section != "Vollgut"))
        totals = f"Warenwert={section_sum(b, 'Vollgut')}|Pfandsaldo={empties}|Entgelt={{net}}|"
        s.strip(21, s.room(26), 175, totals + "USt 1: 19 %={tax}|*Zahlbetrag EUR={payable}", align=">")
    s.text(22, s.y + 7, "{terms}", width=170)


@supplier(
    "Seenetz Kommunikation GmbH",
    "de_DE",
    "Postfach 20 14|88010 Friedrichshafen",
    "73 0418 {:04}",
    "19",
    """
    #Monatliche Beträge|!Business Glasfaser 600;;84.0336;1|!SIP-Trunk, je Sprachkanal;;4.1600;12
    Feste IP-Adresse;;4.2017;1|!Treuevorteil;;-10.0000;1
    #Verbindungen|!Mobilfunk national, Minuten;;0.1290;420|Ausland Zone [1,2,3], Minuten;;0.0790;190
    #Einmalige Beträge|Rufnummernblock 100 einrichten;;58.7800;1
    """,
    "Den Betrag buchen wir am {soon} ab. Mandatsreferenz SN{account}01.",
    rows=(2, 5, 3),
)
def telecom(s, b):
    """Like a German telephone company: a summary by section, then the same sums in detail."""
    s.setup("arial", 8.5, pad=0.8, colour="#c0176b", footer=FOOT)
    s.logo(22, 14, "seenetz", "#c0176b", 4, "arial")
    window(s, y=42)
    yield
    facts = "Datum={date}|Kundennummer=20{ref}|Rechnungsnummer={number}|Buchungskonto=561 {account}|Seite={page} von "
    s.pairs(130, 40, 195, facts + "{pages}")
    s.text(22, 78, f"*Ihre Festnetz-Rechnung für {b.day(0, 'MMMM y')}", 13)
    parts = "".join(f"{name}={section_sum(b, name)} €|" for name in dict.fromkeys(row.section for row in b.rows))
    totals = "Summe netto={net} €|+ {rate} % USt. auf {base} €={vat} €|*Rechnungsbetrag={total} €"
    s.pairs(24, 87, 193, parts + totals, 9, shade="#f6d9e8")
    s.text(22, s.y + 2, "{terms}")
    s.text(22, s.y + 6, "*Ihre Leistungen im Einzelnen", 10)
    columns = "=62<{text}|Zeitraum=40<{start} - {date}|Menge=15>{qty}|Einzelpreis=21>{price}|"
    table(s, 21, s.y, columns + "Netto (€)=22>{amount}|USt.=14>{rate} %", group="{section}", subtotal="Summe")


def metered(bill):
    used = bill.rng.randint(900, 1500)
    for row in bill.rows:
        set_quantity(row, {"m³": used, "Mon.": 3, "m²": 1840}[row.unit])


@supplier(
    "Wasserwerk Aachtal GmbH",
    "de_DE",
    "Brunnenstube 1|88690 Uhldingen",
    "ARV-2026-{:05}",
    "7",
    """
    #Trinkwasser|Arbeitspreis;m³;2.34;1|!Grundpreis Zähler Q3 16;Mon.;28.50;1
    #Abwasser, hoheitlich|!Schmutzwasser;m³;2.07;1;0|!Niederschlagswasser, Quartal;m²;0.1175;1;0
    """,
    "Bitte überweisen Sie den Restbetrag bis zum {due}.",
    rows=(1, 1, 1),
    prepaid="85",
    adjust=metered,
)
def water(s, b):
    """Like Schleupen: meter readings, instalments taken off, and the next instalment."""
    s.setup("helvetica", 9, shade="#dcecf5", footer=FOOT)
    s.logo(138, 14, "Aachtal", "#1678a8", 3, "verdana")
    window(s, y=42)
    yield
    s.text(138, 42, "Vertragskonto|*40{ref}|Rechnungs-Nr.|*{number}|Uhldingen, {date}")
    s.text(22, 76, f"*Verbrauchsabrechnung {b.day(-95)} bis {b.day(-5)}", 12)
    s.text(22, 83, "Verbrauchsstelle: {hotel_line}")
    totals = "Nettobetrag={net} €|Umsatzsteuer={tax} €|Bruttobetrag={total} €|"
    totals += "abzüglich geleisteter Abschläge={prepaid} €|*Ihre Nachzahlung={payable} €"
    s.pairs(24, 93, 193, totals, shade="#dcecf5")
    instalment = b.figure(b.total // 30 * 10)
    s.text(22, s.y + 3, f"{{terms}}|Ihr neuer monatlicher Abschlag beträgt {instalment},00 €, erstmals am {b.day(45)}.")
    old, used = b.serial * 11, b.rows[0].quantity
    meter = f"Zähler=8AT{{ref}}|Stand alt={old}|Stand neu={old + used}|Faktor=1|Verbrauch={b.figure(used)} m³"
    s.strip(21, s.y + 4, 174, meter, line="#999999")
    columns = "Preisbestandteil=66<{text}|Menge=28>{qty} {unit}|Preis=36>{price} €/{unit}|USt=16>{rate} %|"
    table(s, 21, s.y + 5, columns + "Betrag=28>{amount} €", group="{section}")
    taxes(s, 101, s.y + 5, "Satz=22>{rate} %|netto=24>{base}|Steuer=24>{vat}|brutto=24>{gross}", size=8)


@supplier(
    "Schreinerei Veit Amrein",
    "de_DE",
    "Hobelgasse 3|88696 Owingen",
    "{}/26",
    "19",
    """
    !Meister;Std.;68.00;9.5|Geselle;Std.;54.00;16.5|Sockelleiste Eiche, geölt, 60 mm hoch;lfm;11.80;24
    Türband erneuert, Zimmer 104 und 211;Stück;23.50;4|Leim, Schrauben und Kleinmaterial;;32.00;|!Anfahrt;;25.00;
    """,
    "Bitte überweisen Sie den Betrag innerhalb von 14 Tagen auf mein Konto {iban}.",
    rows=(3, 4, 2),
    dates="d. MMMM y",
)
def joiner(s, b, opening="für die am {sent} beendeten Arbeiten in Ihrem Haus erlaube ich mir zu berechnen:"):
    """A Word letter: no headings, the date behind a place, and the total in a sentence."""
    s.setup("times", 11.5, lines="", pad=0.7, footer="USt-IdNr. {taxid}")
    s.text(105, 22, "*{seller}", 20, "^")
    s.text(105, 29, "{address_line}", align="^")
    yield
    s.text(25, 54, "Firma|{buyer}|{hotel}")
    s.text(186, 80, "Owingen, den {date}", align=">")
    s.text(25, 94, "*{title} Nr. {number}||Sehr geehrte Frau Oertel,||" + opening, width=160)
    table(s, 24, s.y + 3, "=26<{qty} {unit}|=78<{text}|=30>à {price} €|=29>{amount} €")
    s.rule(160, s.y + 1, 186)
    s.pairs(110, s.y + 7, 186, "={net} €|+ 19 % MwSt.={tax} €")
    s.text(25, s.y + 4, "*Das macht zusammen {total} €.|{terms}||Mit freundlichem Gruß||Veit Amrein", width=160)


FEES = {
    "Buchführung": ("§ 33 Abs. 1", "1.850.000,00", "7/10 C"),
    "Anlagenbuchführung": ("§ 33 Abs. 7", "240.000,00", "2/10 C"),
    "Prüfung eines Steuerbescheids": ("§ 28", "", "Zeit"),
    "Antrag auf Anpassung der Vorauszahlungen": ("§ 23 Nr. 3", "12.400,00", "3/10 A"),
    "Lohnabrechnung für 38 Arbeitnehmer": ("§ 34 Abs. 2", "", ""),
    "Post- und Telekommunikationsentgelte": ("§ 16", "", ""),
}


@supplier(
    "Dornfeld & Achatz Steuerberater PartG mbB",
    "de_DE",
    "Kanzleistraße 27|78462 Konstanz",
    "2026/{}",
    "19",
    """
    !Buchführung;;940.00;|Anlagenbuchführung;;74.00;|Prüfung eines Steuerbescheids;;105.00;
    Antrag auf Anpassung der Vorauszahlungen;;178.00;|!Lohnabrechnung für 38 Arbeitnehmer;;684.00;1
    !Post- und Telekommunikationsentgelte;;20.00;1
    """,
    "Der Betrag ist sofort fällig. Bitte nennen Sie Mandanten- und Rechnungsnummer.",
    rows=(2, 3, 1),
    prepaid="40",
    adjust=lambda bill: [setattr(row, "quantity", None) for row in bill.rows],
)
def adviser(
    s,
    b,
    facts="Mandant:={account}|Rechnungs-Nr.:={number}|Rechnungsdatum:={date}|Leistungszeitraum:={month}",
    columns="StBVV=23<{law}|Bezeichnung=72<{text}|Gegenstandswert EUR=32>{value}|Satz / Tab.=21>{share}|"
    "Betrag EUR=24>{amount}",
    totals="Summe Nettobetrag={net}|19,00 % Umsatzsteuer={tax}|Bruttobetrag={total}|"
    "./. Vorschuss (brutto)={prepaid}|*Zu zahlender Betrag EUR={payable}",
):
    """Like DATEV's fee notes: the value of the matter dwarfs the fee beside it."""
    s.setup("arial", 9, pad=1.8, figures=1, footer=FOOT)
    s.text(194, 20, "DORNFELD & ACHATZ", 16, ">", "#2f5d3a")
    window(s)
    yield
    b.fields["month"] = b.day(-31, "MM/y")
    s.pairs(130, 54, 194, facts)
    s.text(23, 92, "*{title}", 12)
    add_columns(b, lambda row, i: dict(zip(("law", "value", "share"), FEES.get(row.text, ()), strict=False)))
    table(s, 22, 98, columns)
    s.pairs(110, s.room(45), 193, totals)
    s.text(23, s.y + 6, "{terms}", width=170)


@supplier(
    "Marée Kervadec SAS",
    "fr_FR",
    "Criée, magasin 14|29900 Concarneau|France",
    "FA{:08}",
    "0",
    """
    [Bar de ligne 1/2,Turbot 2/3,Sole 300/400,Lotte 1/2];kg;26.90;14.000|Dos de cabillaud 400+;kg;21.45;18.000
    Noix de Saint-Jacques 20/30;kg;38.50;8.000|Moules de bouchot;kg;4.85;30.000|Langoustines 16/20;kg;29.00;9.000
    """,
    "Exonération de TVA, art. 262 ter I du CGI. Indemnité pour retard de paiement : 40 €.",
    rows=(6, 36, 8),
    order="CDE####",
    deliveries=True,
    freight="64",
    credit=-1,
)
def fish(s, b):
    """Like EBP: weights with three decimals, and two boxes of sums at the foot."""
    s.setup("tahoma", 8, lines="columns", shade="#d5e3f0", footer="{seller} - TVA {taxid} - IBAN {iban}")
    s.text(12, 18, "*{seller}", 13)
    s.text(12, 24, "{address}")
    yield
    s.text(198, 19, "*{title}", 17, ">")
    s.text(116, 40, "*{buyer}|{hotel}|ALLEMAGNE|N° TVA : {buyer_taxid}", 9)
    facts = "Numéro={number}|Date={date}|Code client=CL{account}|Date échéance={due}|Référence={order}"
    s.strip(12, 66, 186, facts, shade="#d5e3f0")
    columns = "Code=15<{code}|Description=74<{text}|Colis=13>{packs}|Poids net=22>{qty}|P.U. HT=22>{price}|"
    look = {
        "group": "Transféré du BL{note} du {day}",
        "under": "Zone FAO 27 - lot {batch}",
        "carry": "À reporter|Report",
    }
    table(s, 12, 82, columns + "Montant HT=26>{amount}|TVA=14>{rate2}", down_to=215, **look)
    y = s.at_foot(228)
    taxes(s, 12, y, "Taux=18>{rate2}|Base HT=28>{base}|Montant TVA=28>{vat}")
    s.text(12, y + 18, "{terms}", 7, width=100)
    totals = "Total HT={sub}|Port HT={freight}|Total HT Net={net}|Total TVA={tax}|Total TTC={total}|"
    last = "*Net à déduire={payable} €" if b.credit else "*Net à payer={payable} €"
    s.pairs(134, y + 4, 196, totals + last, grid="black", shade="#d5e3f0", step=5.5)


@supplier(
    "Ascenseurs Rhénane Altheim SARL",
    "fr_FR",
    "9 rue des Treuils|68300 Saint-Louis",
    "F26-{:05}",
    "0",
    "Maintenance trimestrielle, contrat étendu, ascenseur 630 kg, 5 niveaux;;742.00;",
    "Autoliquidation par le preneur. Règlement par virement avant le {due}.",
    rows=(1, 1, 1),
)
def lift(
    s,
    b,
    columns="Désignation=140<{text}|Total HT=36>{amount} €",
    totals="Total HT={net} €|TVA={tax} €|*Montant à régler={payable} €",
):
    """Like Sage Batigest: one line, among a contract's numbers and price indices."""
    footer = "{seller} au capital de 150 000,00 € - TVA {taxid}|IBAN {iban}"
    s.setup("arial", 9, lines="columns", shade="#eeeeee", footer=footer)
    s.logo(16, 14, "Altheim", "#b5541c", 3, "arial")
    s.text(16, 35, "{seller}|{address}")
    yield
    s.box(110, 42, 84, 27, radius=3)
    s.text(115, 49, "*{buyer}|{hotel}|Allemagne - TVA {buyer_taxid}")
    s.text(16, 78, "*{TITLE} N° {number}", 13)
    s.text(192, 78, "Saint-Louis, le {date}", align=">")
    s.text(16, 87, "Contrat n° C-{account} du 01/03/2021 - Appareil n° 68-4471")
    under = ""
    if b.kind == "invoice":
        under = f"Période du {b.day(1)} au {b.day(91)}. Prix révisé selon l'indice 138,20 (base 124,60)."
    table(s, 16, 94, columns, under=under, down_to=170)
    s.pairs(130, 180, 190, totals, grid="black", step=6.5)
    s.text(16, 210, "{terms}", width=176)


@supplier(
    "Hortalizas Vega del Almanzor S.L.",
    "es_ES",
    "Camino del Azud, 18|30500 Molina de Segura (Murcia)",
    "1-{:06}",
    "7",
    """
    Tomate [rama,pera,cherry] cat. I;kg;2.35;48.0|Pimiento [rojo,verde] 70/90;kg;2.10;30.0|Calabacín;kg;1.45;25.0
    Limón cal. 4/5;kg;1.62;30.0|Alcachofa;kg;3.25;20.0|Zumo de naranja 1 l;ud;2.80;36;19
    """,
    "Entrega desde nuestro almacén de Singen, con IVA alemán. Transferencia a {iban}.",
    rows=(7, 40, 9),
    order="P####",
    deliveries=True,
    discount="2",
)
def vegetables(s, b):
    """Like FactuSOL: the title is a cell's value, and the sums are a grid by rate."""
    s.setup("arial", 8, lines="columns", shade="#d9d9d9", pad=0.8, by_column=True)
    s.text(14, 18, f"*{{seller}}|{{address}}|NIF {{taxid}} - IVA alemán {german_vat_number(b)}", 9)
    yield
    s.box(112, 36, 84, 25)
    s.text(116, 42, "{buyer}|{hotel}|ALEMANIA", 9)
    s.strip(14, 49, 94, "*DOCUMENTO={title}|NÚMERO={number}|PÁGINA={page}|FECHA={date}", shade="#d9d9d9")
    s.strip(14, 64, 182, "N.I.F.={buyer_taxid}|CLIENTE={account}|SU PEDIDO={order}|AGENTE=3", shade="#d9d9d9")
    columns = "ARTÍCULO=20<{code}|DESCRIPCIÓN=66<{text}|BULTOS=17>{packs}|CANTIDAD=21>{qty2}|PRECIO=20>{price}|"
    group = "Albarán 1-{note} de {day}" if b.kind == "invoice" else ""
    table(s, 14, 80, columns + "% IVA=14>{rate}|TOTAL=24>{amount}", group=group, down_to=212, carry="Suma y sigue")
    y = s.at_foot(218)
    s.strip(14, y, 64, "IMPORTE={sub}|PRONTO PAGO 2%={discount}", shade="#d9d9d9")
    taxes(s, 84, y, "TIPO=22>{rate2}|BASE=34>{base}|I.V.A.=30>{vat}|R.E.=26>")
    s.pairs(140, y + 25, 194, "*TOTAL:={total} €", 11, grid="black")
    s.text(14, y + 35, "*OBSERVACIONES:|{terms}")


@supplier(
    "Plagasur Control Digital S.L.",
    "es_ES",
    "Calle Jara, 52|29004 Málaga, España",
    "F26{:04}",
    "0",
    """
    Monitorización de roedores, trampa conectada;;6.50;24|Detector de chinches, por habitación;;1.90;80
    Informe APPCC mensual;;45.00;1|Placa adhesiva para lámpara UV 2x15 W;;3.75;20|Auditoría remota;;120.00;1
    """,
    "Inversión del sujeto pasivo. Pagar por transferencia a {iban}.",
    rows=(3, 5, 4),
    line_off=("0", "10", "15"),
    credit=-1,
)
def pests(s, b):
    """Like Holded: the price comes before the units, and the total heads the page."""
    s.setup("helvetica", 8.5, lines="rows", colour="#dddddd", pad=2.6, footer="{seller} - {taxid}|{address_line}")
    s.logo(140, 13, "plagasur", "#3b8a4a", 6, "arial")
    yield
    s.text(16, 21, "*{TITLE} #{number}", 14)
    s.text(16, 28, "Fecha: {date}|Vencimiento: {due}|Ref: {order}", colour="#555555")
    s.text(16, 52, "*Cliente|{buyer}|{buyer_taxid}|{hotel}|Alemania")
    s.text(195, 60, "Total {total}€", 19, ">")
    columns = "CONCEPTO=66<{text}|PRECIO=19>{price}€|UNIDADES=21>{qty}|DTO.=15>{percent}%|SUBTOTAL=23>{amount}€|"
    table(s, 15, 84, columns + "IVA=14>{rate}%|TOTAL=23>{gross}€")
    s.pairs(135, s.room(30, 10), 195, "BASE IMPONIBLE={net}€|IVA 0% (ISP)={tax}€|*TOTAL={total}€", step=7)
    s.text(16, s.y + 8, "{terms}")


@supplier(
    "Floricoltura Bregliano S.r.l.",
    "it_IT",
    "Strada dei Ranuncoli 31|18038 Sanremo (IM)",
    "{}/F",
    "10",
    """
    Rosa [bianca,rossa,cipria] 60 cm;steli;1.35;200|Ranuncolo [giallo,arancio];steli;0.78;150
    Eucalipto, mazzo 300 g;mz;4.60;20|Vaso in vetro h 30;pz;8.90;12;22|Spugna per fioristi, 20 pz;cf;14.50;4;22
    """,
    "Merce consegnata al vostro stand alla fiera di Rimini.",
    rows=(5, 8, 6),
    order="ORD-###",
    line_off=("10", "0", "5"),
    credit=1,
)
def florist(s, b, last="Tot. documento", payment="Pagamento: Bonifico 30 gg|Scadenza: {due} € {payable}|IBAN {iban}"):
    """Like Danea Easyfatt: "nr." and "del" in one line, and the euro sign before each figure."""
    s.setup("tahoma", 8.5, lines="columns", colour="#888888", shade="#efefef")
    s.text(14, 18, "*{seller}", 14)
    s.text(14, 24, "{address_line}|C.F./P.Iva {taxid}")
    yield
    s.text(128, 42, "*{title}", 12, ">")
    s.text(131, 42, "nr.  {number}    del  {date}", 10)
    for x, label, lines in ((14, "Destinatario", "{buyer}|{hotel}|Germania"), (107, "Destinazione", "Fiera di Rimini")):
        s.box(x, 48, 89, 27, line="#888888")
        s.text(x + 2, 52, label, 6.5)
        s.text(x + 4, 58, lines)
    s.text(14, 81, "Rif. Vs. ordine {order}")
    columns = "Codice=17<{code}|Descrizione=68<{text}|Quantità=24>{qty} {unit}|Prezzo=21>€ {price}|"
    table(s, 14, 85, columns + "Sconto=16>{percent}%|Importo=25>€ {amount}|Iva=11>{rate}", down_to=215)
    taxes(s, 14, 219, "Iva=36<{rate}: Iva {rate}%|Imponibile=28>€ {base}|Imposta=26>€ {vat}")
    s.text(14, 243, ("" if b.credit else payment + "|") + "{terms}", 8)
    s.pairs(130, 224, 194, "Tot. imponibile=€ {net}|Tot. Iva=€ {tax}")
    s.pairs(122, 242, 194, f"*{last}=€ {{total}}", 11, shade="#efefef")


@supplier(
    "Alugavia Equipamentos, Lda.",
    "pt_PT",
    "Rua dos Caldeireiros Novos, 210|4470-177 Maia",
    "FT FA.2026/{}",
    "0",
    """
    !Renda da máquina de café de 3 grupos;MES;214.37;1|Renda do [moinho,forno misto,abatedor];MES;96.20;1
    !Seguro do equipamento;MES;18.44;1|Comissão de processamento;UN;3.50;1
    """,
    "M40: IVA - autoliquidação. Cobrança por débito direto em {due}.",
    rows=(1, 4, 2),
)
def leasing(s, b):
    """Like Primavera: many small labelled cells, and the rents still to come."""
    s.setup("tahoma", 8, footer="Xq7T-Processado por Programa Certificado n.º 0000/AT|IBAN {iban}")
    s.text(14, 18, "*{seller}|Contribuinte N.º: {taxid}|{address}|Capital Social 250 000,00 EUR")
    yield
    s.text(116, 42, "Exmo.(s) Sr.(s)|{buyer}|{hotel}|Alemanha", 9)
    s.text(14, 72, "*{title} {number}", 11)
    s.text(196, 72, "Original", align=">")
    s.rule(14, 74, 196, weight=1.2)
    cells = "V/N.º Contrib.={buyer_taxid}|Requisição={order}|Moeda=EUR|Câmbio=1,000000|Data={date}"
    s.strip(14, 75, 182, cells, line=None, align="<")
    cells = "Desc. Cli.=0,00|Desc. Fin.=0,00|Vencimento={due}|Condição Pagamento=30 dias|Contrato=AL{account}"
    s.strip(14, 87, 182, cells, line=None, align="<")
    columns = "Artigo=17<{code}|Descrição=70<{text}|Qtd.=15>{qty2}|Un.=12<{unit}|Pr. Unitário=22>{price}|"
    turn = 14 + b.index
    table(s, 14, 103, columns + "Desc.=13>0,00|IVA=12>{rate2}|Valor=21>{amount}", under=f"Prestação {turn}/48")
    s.text(15, s.y + 8, f"A título informativo, rendas vincendas: {b.figure(b.net * (48 - turn))} EUR")
    s.text(14, 212, "*Quadro Resumo de Impostos")
    taxes(s, 14, 214, "Taxa=20<{rate2}|Incidência=26>{base}|Total IVA=24>{vat}|Motivo=20<M40")
    s.text(14, 232, "{terms}|ATCUD: JF7K2M9X-" + str(b.serial))
    s.qr(14, 240, 24)
    totals = "Mercadoria/Serviços={sub}|Descontos Comerciais=0,00|Portes=0,00|Adiantamentos=0,00|IVA={tax}|Acerto=0,00"
    s.pairs(132, 214, 195, totals)
    s.pairs(132, s.y + 3, 195, "*Total ( EUR )={total}", 11)


@supplier(
    "Vetkring Inzameling B.V.",
    "nl_NL",
    "Ketelhavenweg 7|5928 RK Venlo",
    "2670{:04}",
    "0",
    """
    Lediging rolcontainer [240,660] l swill;keer;24.50;9|Verwerking keukenafval;ton;118.00;2.400
    !Huur container, per maand;stuks;7.25;4|!Vergoeding gebruikt frituurvet;kg;-0.22;60
    Reiniging vetafscheider 4 l/s;keer;265.00;1|Archiefvernietiging 240 l;stuks;58.00;2
    """,
    "Btw verlegd. Graag betalen voor {due} op {iban}, met debiteur- en factuurnummer.",
    rows=(3, 5, 4),
    surcharge="3.2",
    dates="d MMMM y",
)
def waste(s, b):
    """Like Exact Online: a refund among the charges, tonnes with three decimals, and sums in a row."""
    s.setup("verdana", 8, pad=1.6, footer="{seller} - {address_line} - Btw-nr. {taxid}")
    s.logo(138, 14, "Vetkring", "#5c7d12", 9, "tahoma")
    yield
    s.text(20, 46, "{buyer}|T.a.v. crediteurenadministratie|{hotel}|Duitsland", 9)
    s.text(20, 80, "*{title}", 15)
    s.pairs(20, 89, 52, "Debiteurnr.={account}|Uw btw-nr.={buyer_taxid}|Uw ref.={order}", align="<<")
    s.pairs(120, 89, 152, "Factuurnummer={number}|Factuurdatum={date}|Ordernummer={ref}", align="<<")
    columns = "Omschrijving=78<{text}|Aantal=20>{qty}|Eenheid=20<{unit}|Nettoprijs=28>€ {price}|"
    table(s, 19, 108, columns + "Bedrag=30>€ {amount}", under="Begeleidingsbrief {batch}")
    s.pairs(120, s.y + 6, 194, "Subtotaal=€ {sub}|Dieseltoeslag 3,2%=€ {freight}")
    s.strip(19, 228, 176, "Excl. btw=€ {net}|Btw %=verlegd|Btw-bedrag=€ {tax}|*Te voldoen=€ {payable}", align=">")
    s.text(20, 248, "{terms}", width=172)
