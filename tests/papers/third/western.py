from decimal import Decimal

from tests.papers.goods import cents
from tests.papers.tables import grid, table, taxes
from tests.papers.third.common import lines, section_sum, set_quantity, supplier


@supplier(
    "GASTRA Großmarkt Deutschland GmbH",
    "de_DE",
    "Im Riedfeld 4|78224 Singen",
    "0/0(031)0017/{:06}",
    "19",
    """
    #MOLKEREIPRODUKTE|1l GP [H-MILCH 3.5%,H-SAHNE 30%,HAFERDRINK,KEFIR];KT 12;14.28;8;7
    250g [MARKENBUTTER,MASCARPONE,SPEISEQUARK,FETA];KT 20;35.80;3;7
    #TROCKENSORTIMENT|1kg GP [PENNE,SPAGHETTI,BASMATI,ZUCKER,MEHL T405,COUSCOUS,LINSEN ROT,HAFERFLOCKEN];PG 10;16.90;5;7
    425ml [MAIS,KIDNEYBOHNEN,KOKOSMILCH,ANANAS,PFIRSICHE,ARTISCHOCKEN];TR 6;8.34;6;7
    #GETRAENKE|0,75l [RIESLING TR.,PROSECCO DOC,MERLOT IGT,LUGANA,RIOJA CRZ.,SEKT BRUT];KT 6;32.94;6
    #NONFOOD|[SPUELTUCH,MUELLSACK 120L,ALUFOLIE 45CM,TEELICHT 8H,SERV.40X40 WS,BACKPAPIER];PG 1;7.99;9
    """,
    rows=(11, 33, 16),
    tax_codes={"19": "A", "7": "B"},
    marks=",",
)
def market(s, b):
    """Like Metro cash and carry."""
    s.setup("mono", 7.5, lines="dashes", pad=0.25, running="RECHNUNGS-NR. {number}   {date}   SEITE {page}")
    s.logo(10, 9, "GASTRA", "#003b7e", 4, "arial")
    s.text(10, 29, "{seller}|{address}|UST-ID {taxid}")
    yield
    s.text(118, 14, "*RECHNUNG", 12)
    s.pairs(
        118,
        22,
        198,
        "RECHNUNGS-NR.:={number}|RECHNUNGSDATUM:={date} 07:42|LIEFERDATUM:={date}|KASSE/KASSIERER:=017/0344|"
        "SEITE:={page}",
        step=3.6,
    )
    s.text(10, 50, "{buyer}|{hotel}", 9)
    s.text(118, 50, "KUNDE: 031 {ref} 01 SC|UST-ID KUNDE: {buyer_taxid}")

    def pack(row):
        kind, count = row.unit.split()
        return {"kind": kind, "holds": count, "each": b.figure((row.price / int(count)).quantize(Decimal("0.001")))}

    grid(
        s,
        10,
        66,
        "ART.-NR=15<{code}.4|EAN=24<40337{code}018|ARTIKELBEZEICHNUNG=58<{text}|PACK=10<{kind}|"
        "EINZEL PREIS=16>{each}|INHALT KOLLI=14>{holds}|KOLLI PREIS=15>{price}|MENGE=12>{qty}|GESAMT=18>{amount}|"
        "M=6^{tc}",
        lines(b, pack),
    )
    s.pairs(120, s.room(55, 4), 191, "ANZAHL POSITIONEN={count}|*NETTO-WARENWERT:={net}")
    taxes(s, 86, s.y, "NETTOWERT=28>{base}|MWST-SATZ=28>{tc}: {rate2}%|MWST=24>{vat}|BRUTTO=26>{gross}")
    s.pairs(120, s.y + 5, 191, "*SUMME EUR={total}|LASTSCHRIFT={total}", 9)
    s.text(
        10,
        s.y + 5,
        "DER BETRAG WIRD AM {soon} VON IHREM KONTO ABGEBUCHT. MANDAT M{account}|VIELEN DANK FUER IHREN EINKAUF",
    )


def kegs_returned(bill):
    sold = sum(row.quantity for row in bill.rows if row.unit == "Fass")
    kegs = next(row for row in bill.rows if row.text == "KEG-Fass")
    set_quantity(kegs, min(kegs.quantity, sold) or -kegs.quantity)


@supplier(
    "Klosterbräu Wendlach Gebr. Amann KG",
    "de_DE",
    "Sudhausgasse 3|88339 Wendlach",
    "VR26{:05}",
    "19",
    """
    #Vollgut|[Urtyp Hell,Edelpils,Hefeweizen,Kellerbier] KEG 50 l;Fass;118.50;6
    [Edelpils,Dunkel,Radler,Weizen alkfr.,Festbier] 20x0,5;Kiste;15.40;18
    [Tafelwasser,Apfelschorle,Cola-Mix,Zitronenlimo] 20x0,5;Kiste;9.20;20
    #Leergut|!KEG-Fass;;30.00;4|!Kiste 20er kpl.;;3.10;-14|!CO2-Flasche;;50.00;1
    """,
    "Zahlbar bis {soon} mit 2 % Skonto ({early} EUR), bis {due} ohne Abzug.",
    rows=(5, 13, 8),
    adjust=kegs_returned,
)
def beer(s, b):
    """A brewery's system, with the deposits on empties in a table of their own."""
    s.setup(
        "narrow", 9, pad=0.7, footer="{seller} · {address_line} · USt-IdNr. {taxid}|Volksbank Wendlach · IBAN {iban}"
    )
    s.logo(77, 10, "Klosterbräu", "#7a4a12", 8)
    yield
    s.text(20, 40, "{seller} · {address_line}", 6.5)
    s.text(20, 46, "{buyer}|{hotel}", 10.5)
    s.text(130, 42, "*RECHNUNG", 14)
    s.pairs(130, 49, 194, "Beleg-Nr.={number}|Belegdatum={date}|Debitor={account}|Tour / Fahrer=12 / Hepp")
    s.text(16, 76, "*Vollgut lt. LS {ref} vom {sent}")
    rows = lines(b, lambda row: {"hl": b.figure(cents(row.quantity / (2 if row.unit == "Fass" else 10)))}, "Vollgut")
    grid(
        s,
        15,
        79,
        "Art.=16<{code}|Bezeichnung=70<{text}|Menge=16>{qty}|Geb.=14<{unit}|hl=16>{hl}|Preis/Geb.=22>{price}|"
        "Wert EUR=26>{amount}",
        rows,
    )
    s.pairs(130, s.y + 5, 194, f"*Warenwert={section_sum(b, 'Vollgut')}")

    def empties(row):
        unit = {"KEG-Fass": "Fass", "Kiste 20er kpl.": "Kiste"}.get(row.text)
        out = max(sum(r.quantity for r in b.rows if r.unit == unit), row.quantity)
        return {"out": str(out), "back": str(out - row.quantity)}

    s.text(16, s.y + 3, "*Leergut- und Pfandabrechnung")
    grid(
        s,
        15,
        s.y - 1,
        "Leergutart=66<{text}|geliefert=22>{out}|zurück=22>{back}|Differenz=22>{qty}|Pfandsatz=22>{price}|"
        "Pfandwert=26>{amount}",
        lines(b, empties, "Leergut"),
        lines="columns",
        shade="#eee6d8",
    )
    s.strip(
        15,
        s.y + 8,
        180,
        f"Warenwert={section_sum(b, 'Vollgut')}|Pfandsaldo={section_sum(b, 'Leergut')}|Steuerpfl. Betrag={{net}}|"
        f"MwSt 19 %={{tax}}|*Endbetrag EUR={{total}}",
        align=">",
    )
    s.text(15, s.y + 7, "{terms}|Leergut bleibt unser unveräußerliches Eigentum.")


@supplier(
    "Malerbetrieb Ottmar Fessler GmbH",
    "de_DE",
    "Kalkofenweg 17|88690 Uhldingen",
    "2026-{:04}",
    "19",
    """
    #Titel 1 Vorarbeiten|Böden im [Flur,Saal,Treppenhaus] mit Vlies abdecken, nach Abschluss entfernen;m²;2.85;180.00
    [Wandflächen,Deckenflächen,Laibungen] spachteln und schleifen, Qualitätsstufe Q3;m²;11.40;240.00
    #Titel 2 Anstricharbeiten
    Silikatanstrich [Wände,Decken,Stützen,Nischen], zweimal, Farbton nach Bemusterung;m²;9.80;420.00
    [Türzargen,Heizkörper,Fensterbänke] anschleifen, grundieren und seidenmatt lackieren;Stk;68.00;16
    #Titel 3 Stundenlohnarbeiten|[Meister,Geselle,Helfer] lt. Rapportzettel;Std;58.00;18.0
    """,
    "Zahlbar ohne Abzug bis {due}. Die Abnahme erfolgte am {sent}.",
    rows=(4, 17, 9),
    prepaid="60",
    order="B-26/###",
)
def painter(s, b):
    """A tradesman's final account, less two interim bills."""
    s.setup(
        "arial",
        8.5,
        pad=0.8,
        figures=1,
        footer="{seller} · {address_line}|USt-IdNr. {taxid} · IBAN {iban}",
        running="Seite {page} zu Nr. {number} vom {date}",
    )
    s.text(195, 18, "*FESSLER", 22, ">", "#b3261e")
    s.text(195, 24, "Farbe · Putz · Gestaltung|{address_line}", 8, ">")
    yield
    s.text(20, 42, "{buyer}|{hotel}", 10)
    s.pairs(135, 40, 194, "Projekt-Nr.:=P{account}|Ihr Auftrag:={order}|Datum:={date}")
    s.text(20, 64, "*Schlussrechnung Nr. {number}", 13)
    s.text(20, 70, f"BV: Renovierung Ostflügel. Ausführungszeitraum {b.day(-75)} bis {{sent}}")
    table(
        s,
        19,
        75,
        "OZ=12<{tens}|Menge=17>{qty3}|ME=10<{unit}|Leistung=91<{text}|EP €=20>{price}|GP €=26>{amount}",
        group="{section}",
        subtotal="Summe {section}",
        carry="Übertrag",
    )
    s.pairs(
        115, s.room(72), 194, "Gesamtleistung netto={net}|zzgl. 19 % Umsatzsteuer={tax}|*Gesamtleistung brutto={total}"
    )
    first, rows = b.prepaid * 4 // 100 * 10, []
    for i, paid in enumerate((cents(first), b.prepaid - first), 1):
        net = cents(paid / Decimal("1.19"))
        rows.append(
            {
                "what": f"{i}. Abschlagsrechnung {b.numbered(60 - 20 * i)}",
                "on": b.day(20 * i - 70),
                "n": b.figure(-net),
                "v": b.figure(net - paid),
                "g": b.figure(-paid),
            }
        )
    grid(
        s,
        19,
        s.y + 1,
        "abzüglich erhaltener Abschläge=76<{what}|vom=24<{on}|netto=25>{n}|USt 19 %=25>{v}|brutto=26>{g}",
        rows,
    )
    s.pairs(
        115,
        s.y + 5,
        194,
        "Summe Abschlagszahlungen=-{prepaid}|*Verbleibende Restforderung={payable} €",
        shade="#eeeeee",
    )
    s.text(20, s.y + 4, "{terms}")


@supplier(
    "Nordkiste Handel S.à r.l.",
    "de_DE",
    "12 rue des Tanneries|L-2733 Luxemburg",
    "DE6{:04}KQAEUI",
    "19",
    """
    Voltaro Wasserkocher 0,8 l Edelstahl, 1200 W, Abschaltautomatik, für Hotelzimmer, [Silber,Schwarz,Weiß];;24.99;8
    Hangwell Kleiderbügel aus Holz, 20er-Pack, mit Hosensteg und 360° drehbarem Haken, [Natur,Walnuss];;27.49;5
    Lumeo LED E27 Lampe 806 lm, ersetzt 60 W, nicht dimmbar, 6 Stück, [2700 K,4000 K];;13.95;9
    Printa Toner kompatibel, hohe Reichweite (3.000 Seiten), [Cyan,Magenta,Gelb];;38.90;3
    """,
    rows=(2, 10, 4),
    inclusive=True,
    freight="3.99",
    order="EK-####",
    dates="dd MMMM y",
)
def marketplace(s, b):
    """Like Amazon Business."""
    s.setup(
        "arial",
        8,
        colour="#cccccc",
        lines="rows",
        footer="{seller}, {address_line}|Seite {page} von {pages}",
        running="Rechnung|Rechnungsnummer {number}",
    )
    s.logo(14, 10, "nordkiste business", "#232f3e", 4, "arial")
    yield
    s.text(196, 18, "Rechnung", 16, ">")
    s.text(20, 48, f"{b.fields['buyer'].upper()}|{{hotel}}|DE", 9.5)
    s.box(108, 30, 88, 42, "#f0f4f5", "#cccccc")
    s.text(111, 36, "Verkauft von {seller}|USt-IDNr. {taxid}")
    s.pairs(
        111,
        48,
        193,
        "Rechnungsdatum/Lieferdatum={date}|Rechnungsnummer={number}|*Zahlbetrag={total} €|Fällig am={due}|"
        "Zahlungsreferenz=7K{ref}XW",
    )
    for x, label in ((15, "Geschäftsadresse"), (78, "Lieferadresse")):
        s.text(x, 82, f"*{label}|{{buyer}}|{{hotel}}|DE")
    s.text(15, 100, "USt-IDNr. {buyer_taxid}")
    s.text(141, 82, "*Verkauft von|{seller}|{address}")
    s.text(15, 110, "Bestellinformationen", 11)
    s.pairs(15, 116, 50, "Bestelldatum={sent}|Bestellnummer=304-7{ref}-55{account}|PO-Nummer={order}", align="<<")
    s.text(15, 135, "Rechnungsdetails", 11)
    rows = lines(b, lambda row: {"bare": b.figure(cents(row.price / Decimal("1.19")))})
    grid(
        s,
        14,
        138,
        "Beschreibung=86<{text}|Menge=14>{qty}|Stückpreis (ohne USt.)=21>{bare} €|USt. %=14>{rate}%|"
        "Stückpreis (inkl. USt.)=21>{price} €|Zwischensumme (inkl. USt.)=27>{amount} €",
        rows,
        under="Artikel: B0{code}QZT",
    )
    s.pairs(15, s.room(42, 5), 196, "Versandkosten={freight} €")
    s.pairs(115, s.y + 4, 196, "*Gesamtpreis={total} €", 12)
    taxes(s, 114, s.y, "USt. %=20>{rate}%|Zwischensumme (ohne USt.)=36>{base} €|USt.=27>{vat} €")


@supplier(
    "Rösterei Zumbühl & Cie AG",
    "de_CH",
    "Hafenstrasse 58|8280 Kreuzlingen",
    "RE-{:05}",
    "0",
    """
    Espresso [Seeblick,Barista,Bio Fairtrade,entkoffeiniert] Bohnen 1 kg;Btl;27.85;24
    Café Crème [Haus,Frühstück,Mild] 1 kg;Btl;22.35;30
    Tee [Verveine,Earl Grey,Alpenkräuter,Sencha] 100 Port.;Krt;31.15;5|Zuckersticks 1'000 Stk.;Krt;18.45;4
    """,
    "Steuerbefreite Ausfuhrlieferung (Art. 23 MWSTG). Zahlbar innert 30 Tagen netto.",
    rows=(4, 12, 7),
    rounding="0.05",
    line_off=("0", "3", "7"),
)
def coffee(s, b):
    """Like bexio, with the QR payment part."""
    s.setup("helvetica", 9, pad=1, running="{seller}, {number}, Seite {page} von {pages}")
    s.text(20, 16, "*{seller}|{address_line}|{taxid}")
    s.logo(138, 11, "Zumbühl", "#5a3825", 10)
    yield
    s.text(122, 44, "{buyer}|{hotel}|Deutschland", 10)
    s.text(20, 68, "*Rechnung {number}", 13)
    s.pairs(20, 76, 48, "Datum:={date}|Zahlbar bis:={due}", align="<<")
    s.pairs(112, 76, 145, "Kundennummer:={account}|Ihre Referenz:={order}", align="<<")
    s.text(20, 90, "Grüezi. Wir danken für Ihre Bestellung und verrechnen Ihnen wie folgt:")
    table(
        s,
        19,
        95,
        "Pos.=11<{pos}|Beschreibung=78<{text}|Menge=22>{qty2} {unit}|Einzelpreis=22>{price}|Rabatt=16>{percent}%|"
        "Preis in CHF=26>{amount}",
    )
    s.pairs(
        31,
        s.y + 5,
        193,
        "*Total={sub}|Zzgl. MWST 0.00%={tax}|Rundungsdifferenz={rounding}|*Betrag inkl. MWST={payable}",
    )
    s.text(20, s.y + 3, "{terms}|Freundliche Grüsse")
    y = s.at_foot(192)
    s.rule(0, y, 210)
    s.box(62, y, 0, 105)
    payee, payer = "*Konto / Zahlbar an|{iban}|{seller}|{address}|", "|*Zahlbar durch|{buyer}|DE-{hotel_line}"
    s.text(6, y + 9, "*Empfangsschein", 11)
    s.text(67, y + 9, "*Zahlteil", 11)
    s.text(6, y + 16, payee + payer, 7.5)
    s.text(120, y + 9, payee + "|*Zusätzliche Informationen|{number}|" + payer)
    s.qr(67, y + 17, 46)
    for x in (6, 67):
        s.text(x, y + 72, "*Währung|CHF", 8)
        s.text(x + 18, y + 72, "*Betrag|" + b.fields["payable"].replace("'", " "), 8)
    s.text(57, y + 86, "*Annahmestelle", 6, ">")


@supplier(
    "Sennerei Hittisbach eGen",
    "de_AT",
    "Platz 112|6952 Hittisbach",
    "AR{:06}",
    "0",
    """
    Bergkäse [3 Mon.,6 Mon.,12 Mon.] gereift;kg;17.90;9.000
    [Schlagobers,Sauerrahm,Topfen,Heumilchjoghurt] 5 kg;Kübel;19.60;4
    Sennereibutter 250 g;Stk;2.64;40|[Marillen,Ribisel,Heidelbeer]joghurt 150 g;Stk;0.69;60
    """,
    "Zahlungskondition: 10 Tage 2 % Skonto, 30 Tage netto Kassa.",
    rows=(7, 38, 12),
    deliveries=True,
    credit=-1,
    minus="{}-",
)
def dairy(s, b):
    """Like BMD's collective invoice."""
    s.setup(
        "tahoma",
        8.5,
        pad=0.6,
        by_column=True,
        footer="{seller}, FN 64120 k, LG Feldkirch, UID: {taxid}, ARA-Lizenz 8817|Raiba Vorderwald, IBAN {iban}",
    )
    s.text(20, 20, "*{seller}", 16, colour="#2c6b2f")
    s.text(20, 26, "{address_line}, Österreich")
    yield
    s.text(20, 46, "Firma|{buyer}|{hotel}|DEUTSCHLAND", 9.5)
    s.pairs(130, 44, 194, "Kto.-Nr.:=2{account}|Ihre UID:={buyer_taxid}|Sachbearb.:=Fr. Bilgeri|Belegdatum:={date}")
    s.text(20, 74, "*Gutschrift {number}" if b.credit else "*Sammelrechnung {number}", 13)
    table(
        s,
        19,
        80,
        "Pos=10>{pos}|Artikel=17<{code}|Bezeichnung=66<{text}|Menge=19>{qty3}|EH=13<{unit}|Preis=18>{price}|"
        "USt=11^IG|Betrag=22>{amount}",
        group="Lieferschein {note} vom {day}",
        carry="Übertrag",
    )
    s.strip(
        19,
        s.room(34),
        176,
        "Warenwert={sub}|Bemessung={net}|USt-%=0,00|USt-Betrag={tax}|*Endsumme EUR={total}",
        align=">",
        shade="#e6efe6",
    )
    s.text(
        20,
        s.y + 6,
        "IG: Steuerfreie innergemeinschaftliche Lieferung gem. Art. 7 UStG.|{terms}|Zahlbar und klagbar in Bezau.",
    )


@supplier(
    "Mobilier Vauclerc SAS",
    "fr_FR",
    "ZA des Charmilles, 6 rue du Rabot|67600 Sélestat",
    "FA{:08}",
    "0",
    """
    Chaise bistrot hêtre [naturel,noyer,noir,cérusé];;84.50;24|Fauteuil lounge velours [sauge,ocre,marine];;312.00;6
    Plateau stratifié [60x60,70x70,120x70,Ø 80];;96.00;10|Lampe de chevet [laiton,chrome,opaline];;58.30;14
    Porte-bagages [pliant,fixe];;44.90;12
    """,
    "Règlement : virement à 30 jours. Pas d'escompte. Indemnité forfaitaire de recouvrement : 40 €.",
    rows=(4, 16, 7),
    line_off=("0", "5", "12"),
    freight="140",
    credit=-1,
    order="CDE####",
)
def furniture(s, b):
    """Like EBP, where prices include the eco-tax."""
    s.setup(
        "tahoma",
        8,
        lines="columns",
        shade="#cfdcec",
        footer="{seller} au capital de 80 000 € - APE 3101Z - N° TVA {taxid}|IBAN {iban}",
    )
    s.text(12, 16, "*{seller}", 12)
    s.text(12, 22, "{address}|Tél : 03 53 01 44 20")
    yield
    s.text(198, 18, "*{title}", 17, ">")
    s.box(110, 34, 88, 28, radius=2)
    s.text(114, 41, "*{buyer}|{hotel}|ALLEMAGNE|N° TVA : {buyer_taxid}", 9)
    s.strip(
        12,
        68,
        186,
        "Numéro={number}|Date={date}|Code client=CL{account}|Date d'échéance={due}|Référence={order}",
        shade="#cfdcec",
    )
    levies = {row.code: cents(Decimal(row.code % 9 + 2) * Decimal("0.17")) for row in b.rows}
    rows = lines(b, lambda row: {"eco": b.figure(levies[row.code])})
    grid(
        s,
        12,
        85,
        "Code=19<AR{code}|Description=76<{text}|Qté=16>{qty2}|P.U. HT=20>{price}|% Rem=16>{percent2}|"
        "Montant HT=25>{amount}|TVA=14>{rate2}",
        rows,
        under="Dont éco-contribution unitaire : {eco} € HT",
    )
    y = s.at_foot(222)
    taxes(s, 12, y, "Taux=20>{rate2}|Base HT=30>{base}|Montant TVA=30>{vat}")
    s.text(12, s.y + 6, "Exonération de TVA, article 262 ter I du CGI.|{terms}", 7.5, width=105)
    levy = b.figure(sum(levies[row.code] * row.quantity for row in b.rows))
    s.pairs(
        132,
        y + 3,
        196,
        f"Total HT={{sub}}|Port HT={{freight}}|Total HT Net={{net}}|Dont éco-contribution={levy}|Total TVA={{tax}}|"
        f"Total TTC={{total}}|Acomptes=0,00|*Net à payer={{payable}} €",
        grid="black",
        shade="#cfdcec",
        step=5.6,
    )


@supplier(
    "Nerea Olabarri Quintana",
    "es_ES",
    "C/ del Almendro, 14, 2º B|07012 Palma (Illes Balears)",
    "1-{:06}",
    "21",
    """
    Mantenimiento de jardín, [poda de palmeras,siega y abonado,revisión de riego,tratamiento fitosanitario];;32.00;22.0
    Proyecto de paisajismo, [patio,terraza,acceso];;420.00;1|Visita de dirección de obra;;75.00;5
    """,
    "Trabajos en el establecimiento permanente del cliente en Sóller (Mallorca).",
    rows=(3, 8, 5),
    withheld="15",
)
def gardener(s, b):
    """Like Factusol, with income tax withheld."""
    s.setup("arial", 8, lines="columns", shade="#d9d9d9", by_column=True)
    s.text(14, 18, "*{seller}", 12)
    s.text(14, 24, "Paisajista|{address}|N.I.F. 43120577" + "TRWAGMYFPDXBNJZSQVHLCKE"[43120577 % 23])
    yield
    s.box(108, 32, 88, 26)
    s.text(112, 39, "*{buyer}|{hotel}|ALEMANIA", 9)
    s.text(14, 58, "*FACTURA", 14)
    s.strip(14, 62, 92, "DOCUMENTO=Factura|NÚMERO={number}|PÁGINA={page}|FECHA={date}", shade="#d9d9d9")
    s.strip(14, 76, 182, "N.I.F.={buyer_taxid}|AGENTE=|SU PEDIDO={order}|FORMA DE PAGO=TRANSFERENCIA", shade="#d9d9d9")
    table(
        s,
        14,
        92,
        "ARTÍCULO=19<{code}|DESCRIPCIÓN=79<{text}|CANTIDAD=20>{qty2}|PRECIO UNIDAD=26>{price}|DTO.=14>|"
        "TOTAL=24>{amount}",
        down_to=205,
    )
    taxes(
        s,
        14,
        208,
        "TIPO=14>{rate2}|IMPORTE=24>{sub}|DESCUENTO=24>|PRONTO PAGO=26>|PORTES=18>|BASE=26>{base}|I.V.A.=26>{vat}|"
        "R.E.=24>",
    )
    s.pairs(130, s.y + 7, 194, "RETENCIÓN I.R.P.F. 15,00 %=-{withheld}|*TOTAL:={payable} €", 9.5, grid="black", step=7)
    s.text(14, 244, "*OBSERVACIONES:|{terms}||*VENCIMIENTOS|{due}     {payable}     {iban}")


@supplier(
    "Studio Ilaria Brentegani",
    "it_IT",
    "Vicolo dei Tintori 4|37121 Verona (VR)",
    "{}/2026",
    "22",
    """
    Onorario per [rilievo,progetto degli arredi,studio delle luci,capitolato] della dépendance di Malcesine;;1450.00;
    Assistenza in cantiere e riunioni con le imprese;;780.00;|Selezione di campioni e fornitori;;360.00;
    """,
    "Pagamento a mezzo bonifico entro il {due}, IBAN {iban}",
    rows=(2, 6, 3),
    surcharge="4",
    withheld="20",
    dates="d MMMM y",
)
def designer(s, b):
    """An Italian professional's parcella."""
    s.setup(
        "serif",
        10.5,
        lines="",
        pad=1.5,
        figures=1,
        footer="Copia di cortesia. L'originale è stato trasmesso al Sistema di Interscambio.",
    )
    s.text(105, 20, "*{seller}", 16, "^")
    s.text(105, 27, "Progettazione d'interni|{address_line} - P. IVA {taxid}", 9, "^")
    s.rule(25, 35, 185)
    yield
    s.text(115, 48, "Spett.le|*{buyer}|{hotel} (Germania)|P. IVA {buyer_taxid}|Stabile organizzazione in Malcesine")
    s.text(25, 82, "*Parcella n. {number} del {date}", 12)
    s.text(25, 91, "Per le prestazioni professionali svolte nel Vostro interesse, come di seguito specificate:")
    table(s, 24, 96, "=126<{text}|=36>€ {amount}")
    s.pairs(
        85,
        s.y + 8,
        185,
        "Totale competenze=€ {sub}|Rivalsa INPS 4%=€ {freight}|Imponibile=€ {net}|I.V.A. 22% su € {net}=€ {tax}|"
        "*Totale parcella=€ {total}|A dedurre ritenuta d'acconto 20%=- € {withheld}|*Netto a Vostro debito=€ {payable}",
        shade="#eeeeee",
    )
    s.text(25, s.y + 10, "{terms}|S.E. & O.", 9.5)


@supplier(
    "Porcelanas Ribalonga, S.A.",
    "pt_PT",
    "Zona Industrial da Mota, Lote 22|3830-527 Ílhavo",
    "FT 2026A1/{}",
    "0",
    """
    Prato [raso 27,sopa 22,sobremesa 21,pão 16,marcador 32] Maré;UN;4.385;120
    Chávena [café,chá,pequeno-almoço] c/ pires Maré;UN;3.920;96
    Travessa oval [28,34,40] branca;UN;11.750;18|Taça [cereais,molho,salada,arroz] Duna;UN;2.865;72
    [Bule,Leiteira,Açucareiro] Duna;UN;8.140;24
    """,
    "Os bens foram colocados à disposição do adquirente em {date}.",
    rows=(6, 18, 9),
    line_off=("10", "15"),
    discount="2",
    dates="dd.MM.y",
    order="ENC ###",
)
def porcelain(s, b):
    """Like PHC."""
    s.setup(
        "verdana",
        7.5,
        shade="#e4e4e4",
        footer="Software PHX - k7Qd-Processado por programa certificado nº 9041/AT|Página {page} de {pages}",
    )
    s.text(14, 16, "*{seller}", 11)
    s.text(14, 22, "{address}|Contribuinte Nº: PT{taxid}|Capital Social: 250 000,00 €|Cons. Reg. Com. de Ílhavo")
    yield
    s.text(196, 16, "*Fatura Nº {number}", 11, ">")
    s.text(196, 22, "ORIGINAL", align=">")
    s.text(114, 42, "Exmo.(s) Sr.(s)|*{buyer}|{hotel}|Alemanha", 8.5)
    s.strip(
        14,
        64,
        182,
        "Data de emissão={date}|Vencimento={due}|V/ Nº Contribuinte={buyer_taxid}|V/ Requisição={order}|"
        "Cliente Nº={account}|Moeda=EURO",
        shade="#e4e4e4",
        line="#999999",
    )
    table(
        s,
        14,
        81,
        "Referência=20<{code}|Designação=68<{text}|Qtd.=16>{qty2}|Un.=10<{unit}|Pr.Unit.=18>{price}|"
        "Desc.=15>{percent}%|IVA=14>{rate}% a)|Total=21>{amount}",
    )
    y = s.at_foot(212)
    s.text(14, y, "{terms}|a) M16 - Isento artigo 14.º do RITI")
    taxes(s, 14, y + 8, "Taxa=16>{rate2}%|Base de Incidência=36>{base}|Valor do I.V.A.=28>{vat}")
    off = sum(row.off for row in b.rows)
    s.pairs(
        128,
        y + 10,
        194,
        f"Total Ilíquido={b.figure(b.sub + off)}|Desconto Comercial={b.figure(off)}|"
        f"Desconto Financeiro 2%={{discount}}|Base de Incidência de I.V.A.={{net}}|Total de I.V.A.={{tax}}|"
        f"*TOTAL do Documento={{total}}",
        shade="#e4e4e4",
        step=6,
    )
    s.text(14, y + 27, "ATCUD:JF4X7KBM-" + str(b.serial))
    s.qr(14, y + 29, 26)
    s.text(48, y + 52, "IBAN {iban}")
