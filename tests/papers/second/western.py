from tests.papers.bills import Supplier
from tests.papers.tables import table, taxes


@Supplier(
    "Veltrup Hygienesysteme GmbH",
    "de_DE",
    "Industriering 48|48165 Münster",
    "9004{:04}",
    "19",
    """
    Serviette 40x40 [weiß,creme,bordeaux,grau,grün];ST;4.85/100;6000
    Müllsack [60 l,120 l,240 l] LDPE;ST;13.40/100;1500|Einmalhandschuh Nitril [S,M,L,XL];ST;6.12/100;3000
    [Spülmittel,Klarspüler,Entkalker,Sanitärreiniger,Glasreiniger,Grillreiniger] 10 l;KAN;32.70;8
    Falthandtuch [1-lagig,2-lagig];ST;9.90/1000;20000|Wischmopp [40 cm,50 cm];ST;3.95;40
    """,
    "Bis zum {soon} erhalten Sie 2,000 % Skonto. Bis zum {due} ohne Abzug.",
    rows=(5, 22, 9),
    discount="4",
    freight="24.90",
    order="45000#####",
    minus="{}-",
)
def hygiene(s, b):
    """Like an SAP form, with prices per 100 and per 1,000."""
    s.setup(
        "helvetica",
        9,
        running="{seller}|Belegnummer/Datum {number} / {date}     Seite {page}",
        footer="Geschäftsführung: Anke Veltrup, Jörn Haase · Amtsgericht Münster HRB 20931|"
        "USt-IdNr. {taxid} · IBAN {iban}",
    )
    s.text(195, 20, "*{seller}", 14, ">", "#00508c")
    s.text(195, 26, "{address_line}", 8, ">")
    yield
    s.text(20, 52, "Firma|{buyer}|{hotel}", 10)
    s.box(115, 38, 80, 7, "#d9d9d9")
    s.box(115, 45, 80, 38)
    s.text(117, 43, "*{title}", 12)
    s.text(
        117,
        50,
        "*Nummer/Datum|{number} / {date}|*Referenznummer des Kunden|{order}|*Auftragsnummer/Datum|{ref} / {start}|"
        "*Kundennummer|{account}",
        8.5,
    )
    s.text(20, 90, "Lieferbedingungen: CPT Überlingen          Währung EUR")
    table(
        s,
        19,
        95,
        "Pos.=13<{tens}|Material / Bezeichnung=71<{code}\n{text}|Menge=20>\n{qty}|ME=12<\n{unit}|"
        "Preis=19>\n{price}|PE=16>\n{per}|Wert=25>\n{amount}",
        carry="Übertrag",
    )
    s.pairs(
        95,
        s.room(42),
        194,
        "Summe Positionen={sub}|Kundenrabatt 4,000 %={discount}-|Fracht={freight}|Nettowert={net}|"
        "Mehrwertsteuer {rate2} %={vat}|*Endbetrag={total}",
    )
    s.text(20, s.y + 3, "{terms}")


@Supplier(
    "Sennerei Traunblick eGen",
    "de_AT",
    "Almweg 2|4822 Bad Goisern",
    "{}/2026",
    "10",
    """
    Heumilch 3,6 %;l;1.38;90|Schlagobers 36 % 1 l;Pkg;4.92;24
    Joghurt [Natur,Marille,Heidelbeer] 5 kg;Kübel;13.60;5|Teebutter;kg;9.35;12
    [Bergkäse,Emmentaler,Topfen];kg;14.20;7.000|Eiskaffee 250 ml;Fl;1.15;48;20
    """,
    "Zahlbar binnen 30 Tagen ohne Abzug auf IBAN {iban}.",
    rows=(9, 40, 12),
    deliveries=True,
    credit=1,
    order="EK###",
)
def dairy(s, b):
    """A collective bill by delivery note."""
    s.setup(
        "times", 10.5, lines="rows columns", pad=0.7, footer="|Firmenbuch FN 99412 t, Landesgericht Wels · UID {taxid}"
    )
    s.text(105, 20, "*{seller}", 20, "^")
    s.text(105, 26, "{address_line} · Tel. 06135 99 41", 9.5, "^")
    s.rule(18, 30, 192)
    yield
    s.text(20, 45, "An|{buyer}|{hotel}|UID: {buyer_taxid}")
    s.text(192, 66, "Bad Goisern, am {date}", align=">")
    s.text(20, 77, "*{title} {number}", 14)
    s.text(20, 83, "Kunde {account}|Bestellung {order}", 10)
    table(
        s,
        18,
        91,
        "LS-Nr.=17<{first_note}|Datum=21<{first_day}|Artikel=62<{text}|USt=12^{rate}%|à Preis=18>{price}|"
        "Menge=24>{qty} {unit}|Netto €=20>{amount}",
        carry="Übertrag",
    )
    y = s.room(44)
    taxes(s, 92, y, "Steuersatz=25>{rate} %|Netto=25>{base}|USt=25>{vat}|Brutto=25>{gross}")
    s.pairs(110, s.y + 8, 191, "*Gesamtsumme=€ {total}", 12)
    s.text(20, s.y + 4, "{terms}", 10)


@Supplier(
    "Obst & Gemüse Kellerhals e.K.",
    "de_DE",
    "Großmarkt Halle 2|78467 Konstanz",
    "RE-{}",
    "7",
    """
    Äpfel [Elstar,Topaz,Boskoop,Gala] vom Bodensee, Klasse I, aus integriertem Anbau, Mehrwegkiste;kg;2.29;30.0
    Salat [Batavia,Eichblatt,Romana,Rucola,Feld];Kiste;11.90;5
    Kartoffeln [festkochend,mehlig,Drillinge];kg;1.15;75
    [Karotten,Lauch,Sellerie,Zucchini,Paprika,Fenchel,Rote Bete,Zwiebeln,Kohlrabi];kg;2.45;18.0
    Kräuter [Dill,Kerbel,Minze,Salbei,Thymian];Bund;1.20;15|Direktsaft [Apfel,Birne,Traube] 5 l;Stk;9.80;8;19
    """,
    "Bitte überweisen Sie den Rechnungsbetrag bis zum {due}.",
    rows=(7, 29, 10),
    order="####-K",
)
def greengrocer(s, b):
    """Like sevDesk, as a letter."""
    s.setup(
        "arial",
        9.5,
        shade="#eeeeee",
        lines="",
        pad=1.7,
        figures=0.5,
        footer="{seller} · {address_line}|Inhaberin: Ruth Kellerhals · USt.-ID {taxid}|IBAN {iban}",
    )
    s.logo(136, 15, "frischwerk", "#4c9a2a", 12, "tahoma")
    yield
    s.text(22, 54, "{buyer}|{hotel}|Deutschland", 10)
    s.pairs(
        125,
        52,
        192,
        "*Rechnungs-Nr.={number}|Rechnungsdatum={date}|Lieferdatum={sent}|Referenz={order}|Ihre Kundennummer={account}",
        8.5,
    )
    s.text(22, 90, "*{title} Nr. {number}", 13)
    s.text(
        22, 99, "Sehr geehrte Damen und Herren,|vielen Dank für Ihren Auftrag. Wir berechnen Ihnen folgende Lieferung:"
    )
    table(
        s,
        21,
        110,
        "Pos.=11<{pos}.|Beschreibung=82<{text}|Menge=26>{qty2} {unit}|Einzelpreis=25>{price} EUR|"
        "Gesamtpreis=28>{amount} EUR",
    )
    s.pairs(
        33,
        s.room(42),
        191,
        "Gesamtbetrag netto={net} EUR|zzgl. Umsatzsteuer {rate}%={vat} EUR|*Gesamtbetrag brutto={total} EUR",
        shade="#eeeeee",
        step=6.5,
    )
    s.text(22, s.y + 4, "{terms}||Mit freundlichen Grüßen|Ruth Kellerhals")


@Supplier(
    "Blanchisserie de l'Estran SAS",
    "fr_FR",
    "7 rue des Lavandières|17440 Aytré",
    "FAC/2026/{:05}",
    "20",
    """
    Drap [1 place,2 places,king size];Unité(s);0.9450;260|Housse de couette [140,240];Unité(s);1.6200;140
    [Taie,Drap de bain,Serviette éponge,Tapis de bain];Unité(s);0.4380;380
    Linge de cuisine au poids;kg;1.8500;40.00
    """,
    "Conditions de paiement : 30 jours. Communication : {number}",
    rows=(7, 33, 10),
    deliveries=True,
    order="P0####",
)
def laundry(s, b):
    """Like Odoo, with sections and subtotals."""
    s.setup(
        "arial",
        9,
        lines="rows",
        colour="#cccccc",
        ink="#714b67",
        footer="contact@estran.example · TVA : {taxid} · IBAN {iban}||Page : {page} / {pages}",
    )
    s.logo(14, 10, "L'Estran", "#714b67", 9)
    s.text(196, 14, "{seller}|{address}|France", align=">")
    s.rule(14, 30, 196, "#714b67")
    yield
    s.text(118, 42, "{buyer}|{hotel}|TVA : {buyer_taxid}")
    s.text(14, 70, "{title} {number}", 19, colour="#714b67")
    s.strip(
        13,
        75,
        184,
        "Date de la facture :={date}|Date d'échéance :={due}|Origine :=S{ref}|Référence client :={order}",
        line=None,
        align="<",
    )
    table(
        s,
        14,
        94,
        "Description=76<[{code}] {text}|Quantité=32>{qty2} {unit}|Prix unitaire=26>{price}|Taxes=22>TVA {rate}%|"
        "Montant=26>{amount} €",
        group="BL n° {note} du {day}",
        subtotal="Sous-total",
    )
    s.pairs(
        125,
        s.room(30),
        194,
        "Montant hors taxes={net} €|TVA {rate} %={vat} €|*Total={total} €",
        shade="#714b67",
        ink="white",
        step=6.5,
    )
    s.text(14, s.y + 4, "{terms}")


@Supplier(
    "Ignacio Berrocal Mena",
    "es_ES",
    "Calle Alfareros, 5|11403 Jerez de la Frontera",
    "F26{:04}",
    "21",
    """
    !Revisión anual de calderas y redacción del informe de eficiencia energética del edificio;;420.00;1
    Horas de ingeniería;;48.00;14|Análisis de combustión;;65.00;3
    Toma de muestras de legionela en [aljibe,acumulador,spa];;72.00;4|Desplazamiento (km);;0.26;180
    """,
    "Pago por transferencia a {iban}.",
    rows=(3, 6, 4),
    withheld="15",
    tax_by_line=True,
    order="PC-####",
)
def heating(s, b):
    """Like Holded: a sole trader, with income tax withheld."""
    s.setup("helvetica", 9, lines="rows", colour="#dddddd", pad=2.6, ink="#555555")
    b.fields["taxid"] = "31684207" + "TRWAGMYFPDXBNJZSQVHLCKE"[31684207 % 23]
    s.text(16, 22, "*Berrocal Ingeniería Térmica", 16, colour="#d2532a")
    s.text(16, 29, "{seller}|NIF {taxid}|{address}")
    yield
    s.text(194, 22, "*{TITLE}", 15, ">")
    s.text(194, 29, "Número # {number}|Fecha: {date}|Vencimiento: {due}|Pedido: {order}", align=">")
    s.box(16, 52, 178, 25, "#f5f5f5", None, 2)
    s.text(20, 58, "*Cliente|{buyer} ({buyer_taxid})|{hotel}")
    s.text(190, 67, "*Total {payable}€", 17, ">")
    table(
        s,
        16,
        86,
        "CONCEPTO=72<{text}|PRECIO=21>{price}€|UNIDADES=23>{qty}|SUBTOTAL=24>{amount}€|IVA=14>{rate}%|"
        "TOTAL=24>{gross}€",
    )
    s.pairs(
        125,
        s.room(40, 10),
        193,
        "Base imponible={net}€|IVA {rate}%={vat}€|Retención IRPF 15%=-{withheld}€|*Total={payable}€",
        step=7,
    )
    s.text(16, s.y + 10, "{terms}")


@Supplier(
    "Torrefazione Moro di Levante S.p.A.",
    "it_IT",
    "Via dei Tostatori 11|57121 Livorno (LI)",
    "{}/2026",
    "22",
    """
    Caffè in grani miscela [Oro,Bar,Arabica,Bio,Deca] 1 kg;KG;19.40;36
    Capsule [Intenso,Soave,Lungo,Deca] conf. 100;CF;24.80;12
    Tè in filtri [nero,verde,limone,pesca,menta];CF;5.35;15;10
    Zucchero bustine [bianco,canna,dietetico];CT;17.90;5;10|Cioccolata [classica,fondente,bianca];CF;13.25;8;10
    Tazzina con piattino [espresso,cappuccino,tè];PZ;3.10;48
    Sciroppo [vaniglia,nocciola,caramello,menta];PZ;7.60;6|Biscotti monodose [burro,cacao,mandorla];CT;21.50;5;10
    """,
    "Copia di cortesia. L'originale è disponibile nel Sistema di Interscambio.",
    rows=(7, 30, 10),
    credit=1,
    dates="dd-MM-y",
    order="ODA####",
)
def coffee(s, b):
    """Like the courtesy copy of an electronic invoice."""
    s.setup("arial", 8, lines="rows columns", shade="#e6ecf2", colour="#555555", pad=1.4)
    s.box(12, 12, 93, 30)
    s.text(
        14,
        17,
        "*Cedente/prestatore (fornitore)|Identificativo fiscale ai fini IVA: IT{taxid}|Denominazione: {seller}|"
        "Regime fiscale: RF01 (ordinario)|{address}",
    )
    yield
    s.box(105, 12, 93, 30)
    s.text(
        107,
        17,
        "*Cessionario/committente (cliente)|Identificativo fiscale ai fini IVA: IT{buyer_taxid}|"
        "Denominazione: {buyer}|{hotel}",
    )
    kind = "TD04 nota di credito" if b.credit else "TD01 fattura"
    s.strip(
        12,
        47,
        186,
        f"Tipologia documento={kind}|Numero documento={{number}}|Data documento={{date}}|Codice destinatario=K9T4R2B",
        shade="#e6ecf2",
    )
    s.text(12, 66, "Vs. ordine {order} - DDT {ref} del {sent}")
    table(
        s,
        12,
        70,
        "Cod. articolo=22<{code}|Descrizione=70<{text}|Quantità=18>{qty2}|Prezzo unitario=20>{price}|UM=12^{unit}|"
        "%IVA=17>{rate2}|Prezzo totale=27>{amount}",
    )
    s.text(105, s.room(52), "*RIEPILOGHI IVA E TOTALI", align="^")
    taxes(
        s,
        12,
        s.y - 1,
        "Esigibilità IVA=70<I (immediata)|%IVA=26>{rate2}|Totale imponibile=45>{base}|Totale imposta=45>{vat}",
    )
    s.strip(
        12, s.y + 2, 186, "Imposta bollo=|Sconto/Maggiorazione=|Valuta=EUR|*Totale documento={total}", shade="#e6ecf2"
    )
    s.text(12, s.y + 7, "{terms}|MP05 Bonifico, IBAN {iban}, scadenza {due}")


@Supplier(
    "Garrafeira Costa Vicentina, Unipessoal Lda",
    "pt_PT",
    "Estrada da Adega, 3|8670-156 Aljezur",
    "FT M/{}",
    "23",
    """
    Vinho [tinto,branco,rosé] Regional Algarve 75 cl;Gar.;5.40;60;13
    Vinho Verde [Loureiro,Alvarinho] 75 cl;Gar.;6.15;36;13|Porto [Tawny,Ruby,Branco];Gar.;11.80;12
    Água [com gás,sem gás] 24 x 33 cl;Cx.;8.90;20;13|Néctar [pêssego,manga,pera] 24 x 20 cl;Cx.;13.20;8;6
    Cerveja barril 30 L;Uni.;74.50;5
    """,
    "Pagamento a 30 dias. IBAN {iban}",
    rows=(6, 36, 10),
    deliveries=True,
    dates="dd-MM-y",
    marks=".,",
    order="NE-####",
)
def beverages(s, b):
    """Like Moloni, with three tax rates."""
    s.setup(
        "narrow", 9.5, lines="rows", colour="#aaaaaa", footer="|Pq7Z - Processado por programa certificado n.º 9917/AT"
    )
    s.text(15, 20, "*{seller}", 13)
    s.text(15, 26, "{address}|Contribuinte: {taxid}")
    yield
    s.text(195, 20, "*{title} N.º {number}", 12, ">")
    s.text(195, 26, "Original|Data de Emissão: {date}", align=">")
    s.text(120, 46, "Exmo.(s) Senhor(es)|*{buyer}|{hotel}")
    s.strip(
        15,
        68,
        180,
        "Cliente={account}|Contribuinte={buyer_taxid}|V/ Ref.ª={order}|Vencimento={due}",
        line=None,
        shade="#e8e8e8",
        align="<",
    )
    table(
        s,
        15,
        86,
        "Guia=18<{note}|Ref.ª Artigo=20<{code}|Designação=66<{text}|Qtd.=13>{qty}|Uni.=12<{unit}|Preço=16>{price}€|"
        "Imposto=15>{rate}%|Total s/ imp.=20>{amount}€",
        carry="Valor a transportar|Valor transportado",
    )
    y = s.at_foot(224)
    taxes(s, 15, y, "Designação=24<IVA {rate}%|Incidência=24>{base}€|Total=22>{vat}€")
    s.qr(94, y, 26)
    s.pairs(135, y + 4, 193, "Total Ilíq.={sub}€|IVA {rate}%={vat}€|*Total={total}€", shade="#e8e8e8")
    s.text(15, y + 36, "{terms}")
