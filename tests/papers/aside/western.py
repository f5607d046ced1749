from tests.papers.bills import Supplier
from tests.papers.tables import table, taxes


@Supplier(
    "Textilpflege Rombach & Söhne OHG",
    "de_DE",
    "Bleichwiesen 9|78224 Singen",
    "2026-{:04}",
    "19",
    """
    [Bettlaken,Bettbezug,Kissenbezug] Mietwäsche;Stück;84.50/100;420
    [Duschtuch,Handtuch,Badvorleger] Frottier;Stück;46.20/100;600
    Tischdecke [130x130,130x220], gestärkt und gemangelt, auf Bügel geliefert;Stück;168.00/100;90
    Kochjacke;Stück;2.95;25|Schwundersatz Handtuch;Stück;4.80;6
    """,
    "Zahlung bis {soon} abzüglich 2 % Skonto = {early_total} EUR, bis {due} rein netto.",
    rows=(7, 34, 10),
    deliveries=True,
    order="HK ###/26",
)
def a07(s, b):
    s.setup(
        "tahoma",
        8.5,
        footer="{seller} · Sitz Singen · Registergericht Freiburg HRA 70988|Steuer-ID {taxid} · Bankverbindung {iban}",
    )
    s.box(0, 0, 7, 297, "#3d7fb5", None)
    s.text(24, 22, "*ROMBACH", 24, colour="#3d7fb5")
    s.text(24, 28, "Wäsche, die ankommt.", 9)
    yield
    s.text(24, 49, "Rombach · {address_line}", 6.5)
    s.text(24, 56, "{buyer}|Buchhaltung|{hotel}", 9.5)
    s.text(24, 84, "*Sammelrechnung", 14)
    s.strip(
        23,
        88,
        172,
        "Belegnummer={number}|Belegdatum={date}|Kundennummer={account}|Bestellzeichen={order}",
        line=None,
        shade="#e5eef6",
        align="<",
    )
    table(
        s,
        23,
        105,
        "Leistungs- datum=22<{first_day}|Bezeichnung=70<{text}|Anzahl=18>{qty}|Preis EUR=20>{price}|je=14>{per}|"
        "Betrag EUR=28>{amount}",
        figures=1,
        subtotal="Summe LS {note}",
        carry="Übertrag",
    )
    s.strip(
        23, s.room(28), 172, "Nettobetrag={net}|USt-Satz=19 %|USt-Betrag={tax}|*Rechnungsbetrag EUR={total}", align=">"
    )
    s.text(24, s.y + 7, "{terms}", 7.5)


@Supplier(
    "Getränke Pühringer Ges.m.b.H.",
    "de_AT",
    "Salinenstraße 60|4802 Ebensee",
    "AR{:06}",
    "20",
    """
    #Getränke|[Märzen,Zwickl,Weißbier,Dunkles,Radler] KEG 50 l;Fass;118.60;4
    [Märzen,Pils,Alkoholfrei,Bock] 24 x 0,33;Ki;19.44;10
    Limonade [Kräuter,Orange,Zitrone,Himbeer,Cola,Holunder] 24 x 0,33;Ki;15.12;8
    Mineral [prickelnd,mild,ohne] 12 x 1,0;Ki;6.36;25
    Saft [Apfel,Marille,Johannisbeer,Orange,Traube,Birne] 24 x 0,2;Ki;17.28;6
    [Veltliner,Zweigelt,Riesling,Blaufränkisch] 6 x 0,75;Kt;43.80;5
    #Gebinde|!Einsatz Fass;Stk;36.00;6|!Einsatz Kiste;Stk;5.40;30|!Retour Fass;Stk;36.00;-4
    !Retour Kiste;Stk;5.40;-25
    """,
    "30 Tage netto Kassa. Die Ware bleibt bis zur Bezahlung unser Eigentum.",
    rows=(6, 28, 9),
    credit=-1,
    marks=" ,",
    order="GT####",
)
def a08(s, b):
    s.setup(
        "narrow",
        10.5,
        shade="#222222",
        ink="white",
        lines="",
        pad=1.1,
        by_column=True,
        footer="|UID {taxid} · FN 98123 k · IBAN {iban}",
    )
    s.text(192, 20, "*{seller}", 17, ">")
    s.text(192, 26, "{address_line}", align=">")
    yield
    s.text(20, 42, "{buyer}|{hotel}|Ihre UID: {buyer_taxid}")
    s.pairs(125, 42, 155, "*{TITLE}={number}|vom={date}|Tour=12 / Di|Best.-Nr.={order}", align="<<")
    table(
        s,
        18,
        72,
        "Artikel=18<{code}|Geliefert=19>{qty}|EH=13<{unit}|Bezeichnung=78<{text}|Preis/EH=22>{price}|Wert=26>{amount}",
        group="{section}",
        subtotal="Summe {section}",
        carry="Übertrag auf Folgeseite|Übertrag",
    )
    s.pairs(118, s.room(30), 192, "Entgelt={net}|+ 20 % MwSt.={tax}|*Endsumme EUR={total}", grid="black")
    s.text(20, s.y + 4, "{terms}", 9)


@Supplier(
    "Primeurs Chauvet Frères SA",
    "fr_FR",
    "Marché de gros, case 31|17180 Périgny",
    "26-{:05}",
    "5.5",
    """
    Tomate [grappe,cerise,ancienne,cœur de bœuf] France cat. 1;KG;3.480;22.00
    Pomme de terre [de l'île de Ré,grenaille,à frire];KG;1.950;50.00
    [Melon,Ananas,Avocat,Concombre,Chou-fleur,Artichaut];PCE;1.850;30
    [Fraise,Framboise,Myrtille,Groseille] barquette;BQ;3.200;24
    [Carotte,Poireau,Échalote,Courgette,Aubergine,Navet,Citron,Orange,Poire];KG;2.140;18.00
    [Persil,Cerfeuil,Basilic,Menthe];BOT;0.980;15|!Caisse plastique;U;3.500;8;20
    """,
    "Règlement par LCR au {due}. En cas de retard, indemnité de 40 euros.",
    rows=(7, 30, 10),
    discount="2",
    freight="9.50",
    credit=1,
    tax_codes={"5.5": "C1", "20": "C2"},
    dates="dd/MM/yy",
    order="ECO-###",
)
def a09(s, b):
    s.setup(
        "serif",
        9.5,
        lines="columns",
        shade="#e3edd8",
        pad=0.6,
        footer="|{seller} au capital de 120 000 euros - TVA intracommunautaire {taxid}",
    )
    s.logo(12, 12, "Chauvet Frères", "#4a7a1e", 10)
    s.text(12, 32, "{address}")
    yield
    s.text(118, 40, "*{buyer}|{hotel}", 11)
    s.text(12, 56, "*{TITLE}", 15)
    s.strip(12, 60, 96, "N° pièce={number}|Date={date}|Référence={order}", shade="#e3edd8")
    table(
        s,
        12,
        77,
        "Désignation=78<{text}|Colis=14>{packs}|Poids ou nombre=22>{qty2}|Un.=14^{unit}|Px unitaire=22>{price}|"
        "Montant H.T.=25>{amount}|*=11^{tc}",
        under="Lot {batch}",
        down_to=212,
        carry="Total à reporter|Report",
    )
    y = s.room(46, 4)
    taxes(s, 12, y, "Code=14<{tc}|Base=24>{base}|Taux=18>{rate}%|Taxe=20>{vat}")
    last = "NET À DÉDUIRE" if b.credit else "NET À PAYER"
    s.pairs(
        130,
        y + 4,
        196,
        "Total brut HT={sub}|Remise 2 %={discount}|Port HT={freight}|Net HT={net}|TVA={tax}|*" + last + "={total} EUR",
        shade="#e3edd8",
    )
    s.text(12, y + 41, "{terms}", 8)


@Supplier(
    "Suministros Químicos Guadalete, S.L.U.",
    "es_ES",
    "Pol. Ind. Las Salinas, parcela 8|11510 Puerto Real",
    "26/{:06}",
    "21",
    """
    Lavavajillas [automático,manual,aguas duras] garrafa 20 L;;41.365;5
    [Abrillantador,Desincrustante,Fregasuelos,Limpiacristales,Ambientador,Quitagrasas] 5 L;;11.840;12
    Hipoclorito sódico para piscinas, envase retornable de 25 kg, uso profesional;;17.250;10
    Bolsa basura [negra,azul,amarilla,verde] 85x105;;1.925;60|Bayeta [roja,azul,verde,amarilla];;0.615;90
    Gel de manos [neutro,aloe,avena] 5 L;;8.470;8|Guante vinilo talla [P,M,G,XG];;3.980;20
    Fregona [algodón,microfibra,industrial];;2.310;24
    """,
    "Recibo domiciliado a 30 días.",
    rows=(7, 28, 10),
    line_off=(0, 10, 15, 20),
    order="C-#####",
)
def a10(s, b):
    s.setup(
        "verdana",
        8,
        lines="rows",
        colour="#c8c8c8",
        shade="#f08a00",
        ink="white",
        pad=1.6,
        figures=0.5,
        footer="|{seller}, inscrita en el Registro Mercantil de Cádiz, tomo 2914, folio 77",
    )
    s.text(108, 18, "*{seller}|{address}|CIF: {taxid}", 8.5)
    yield
    s.text(14, 18, "*{buyer}|{hotel}|CIF: {buyer_taxid}", 8.5)
    s.rule(14, 38, 196, "#f08a00", 2)
    s.text(14, 48, "*{title} n.º {number}", 12)
    s.text(196, 46, "Puerto Real, " + b.day(0, "d 'de' MMMM 'de' y") + "|S/pedido: {order}", align=">")
    s.used.add("date")
    table(
        s,
        14,
        58,
        "Cant.=15>{qty}|Concepto=88<{text}|Referencia=22<Q{code}|Precio ud.=20>{price}|Dto.=14>{percent}%|"
        "Importe=23>{amount}",
        carry="Suma y sigue|Suma anterior",
    )
    y = s.at_foot(238)
    s.strip(
        14,
        y,
        182,
        "Base imponible={net}|% IVA=21,00|Cuota IVA={tax}|Rec. equiv.=|*Total euros={total}",
        9,
        line="#f08a00",
        shade="#fde8cc",
    )
    s.text(14, y + 20, "{terms}")


@Supplier(
    "Verdeluce di Sartori Elisa & C. S.n.c.",
    "it_IT",
    "Via delle Serre 102|51017 Pescia (PT)",
    "{}",
    "22",
    """
    !Manutenzione del giardino e delle fioriere in terrazza, compreso lo smaltimento del verde;;480.00;
    Composizione floreale [hall,ristorante,suite];;62.00;8;10|Centrotavola di stagione;;14.50;30;10
    Pianta di [limone,olivo,gelsomino] in vaso;;78.00;4;10|Ore di allestimento;;28.00;12
    """,
    "Pagamento con bonifico su {iban}",
    rows=(3, 8, 5),
    prepaid="25",
    order="EV-###",
)
def a11(s, b):
    s.setup("helvetica", 9, lines="rows", colour="#dddddd", ink="#2b8a9e", pad=2.2)
    s.logo(15, 14, "verdeluce", "#2b8a9e", 5, "verdana")
    s.text(195, 17, "*{seller}|{address_line}|P.iva {taxid}", 8.5, ">")
    yield
    s.text(195, 42, "{TITLE} nr. {number} del {date}", 11, ">")
    s.rule(15, 46, 195, "#2b8a9e")
    s.text(15, 54, "P.IVA {buyer_taxid}||OGGETTO|Vostro ordine {order}", 8.5)
    s.text(120, 54, "DESTINATARIO|*{buyer}|{hotel}")
    table(s, 15, 80, "=100<{text}|=34>{qty} x € {price}|IVA=18>{rate}%|IMPORTO=28>€ {amount}")
    y = s.at_foot(212)
    s.box(0, y, 210, 56, "#f1f7f8", None)
    taxes(s, 15, y + 4, "RIEPILOGO IVA=30<{rate}%|IMPONIBILE=28>{base}|IMPOSTE=24>€ {vat}")
    s.pairs(122, y + 10, 194, "Imponibile=€ {net}|Totale IVA=€ {tax}|Totale=€ {total}|Acconto versato=- € {prepaid}")
    s.pairs(122, s.y + 5, 194, "*Netto a pagare=€ {payable}", 15)
    s.text(16, y + 49, "{terms}", 8)


@Supplier(
    "Lacticínios Serra do Caldeirão, S.A.",
    "pt_PT",
    "Sítio da Fonte Fria|8150-041 São Brás de Alportel",
    "FT 26B/{}",
    "6",
    """
    Queijo [fresco,curado de cabra,amanteigado,flamengo];KG;11.480;8.000
    Leite [meio gordo,magro,sem lactose] 6 x 1 L;PAK;5.340;20|Iogurte [natural,morango,figo];UN;0.385;144
    Manteiga em doses 10 g;CX;12.900;6|Sobremesa láctea de [alfarroba,amêndoa];UN;0.790;60;23
    """,
    "Transferência para o IBAN {iban}",
    rows=(8, 38, 11),
    deliveries=True,
    dates="dd.MM.y",
    tax_codes={"6": "1", "23": "2"},
    order="RQ####",
)
def a12(s, b):
    s.setup(
        "arial",
        8.5,
        lines="columns",
        shade="#d8d8d8",
        pad=0.9,
        footer="|Zr8m-Processado por programa certificado n.º 9931/AT|Página {page} de {pages}",
    )
    s.text(14, 19, "*{seller}", 12)
    s.text(14, 25, "{address}|NIPC {taxid}")
    yield
    s.box(132, 13, 64, 19, radius=2)
    s.text(164, 20, "*{title}|*{number}|ORIGINAL", 9.5, "^")
    s.text(116, 46, "*{buyer}|{hotel}|NIF {buyer_taxid}", 9.5)
    s.pairs(
        14, 46, 46, "Data de emissão:={date}|Vence em:={due}|V/ encomenda:={order}|Cliente n.º:={account}", align="<<"
    )
    table(
        s,
        14,
        70,
        "Referência=20<{code}|Designação=66<{text}|Lote=20<{batch}|Quant.=26>{qty3} {unit}|Pr. Unit.=18>{price}|"
        "Total=22>{amount}|IVA=10^({tc})",
        group="Guia de remessa n.º {note} de {day}",
        down_to=218,
        carry="A transportar|Transporte",
    )
    y = s.room(34, 4)
    taxes(s, 14, y, "Cód.=12^({tc})|Taxa=16>{rate}%|Base de incidência=30>{base}|Valor do IVA=24>{vat}")
    s.qr(101, y, 24)
    s.pairs(
        134,
        y + 4,
        194,
        "Total líquido={net}|Total de IVA={tax}|*TOTAL DO DOCUMENTO={total} €",
        grid="black",
        step=7,
        shade="#d8d8d8",
    )
    s.text(14, y + 31, "{terms}")
