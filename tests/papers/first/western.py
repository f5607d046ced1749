from tests.papers.bills import Supplier
from tests.papers.tables import table, taxes


@Supplier(
    "Brauerei Hohenried GmbH & Co. KG",
    "de_DE",
    "Sudhausgasse 3|88212 Ravensburg",
    "RE26-{:05}",
    "19",
    """
    Hohenrieder [Pils,Helles,Weizen,Dunkel] Fass 30 l;Fass;78.40;6
    [Radler,Weizen alkoholfrei,Kellerbier] 20 x 0,5 l;Kiste;15.90;12
    Tafelwasser [still,spritzig] 12 x 0,75 l;Kiste;6.45;20|!Pfand Fass;Stk;30.00;8|!Pfand Kiste;Stk;3.10;24
    !Leergut Fass zurück;Stk;30.00;-5|!Leergut Kiste zurück;Stk;3.10;-20
    """,
    "Zahlbar bis {soon} mit 2 % Skonto ({early} EUR): {early_total} EUR, oder bis {due} ohne Abzug.",
    rows=(5, 32, 3),
    deliveries=True,
    minus="{}-",
    credit=-1,
    order="B-26-####",
)
def brewery(s, b):
    """Like Lexware, on a DIN letter."""
    s.setup(
        "arial",
        9,
        shade="#e4e4e4",
        footer="{seller} · {address_line} · Amtsgericht Ulm HRA 72214|USt-IdNr. {taxid} · IBAN {iban}",
    )
    s.logo(138, 14, "Hohenrieder", "#7a4a12")
    yield
    s.text(22, 48, "{seller} · {address_line}", 6.5)
    s.rule(22, 49, 108)
    s.text(22, 56, "Firma|{buyer}|{hotel}", 10)
    s.pairs(132, 54, 194, "Seite:={page}|Kunden Nr.:={account}|Ihre Bestellung:={order}|Datum:={date}")
    s.text(22, 90, "*{title} Nr. {number}", 13)
    table(
        s,
        21,
        96,
        "Pos=10>{pos}|Menge=17>{qty2}|=13<{unit}|Art.-Nr.=17<{code}|Text=71<{text}|Einzelpreis EUR=22>{price}|"
        "Gesamtpreis EUR=24>{amount}",
        group="Lieferschein {note} vom {day}",
        carry="Zwischensumme|Übertrag",
    )
    s.pairs(
        100,
        s.room(32),
        194,
        "Gesamt Netto={net}|zzgl. {rate2} % USt. auf {base}={vat}|*Gesamtbetrag={total}",
        shade="#e4e4e4",
    )
    s.text(22, s.y + 5, "{terms}", 8, width=170)


@Supplier(
    "Aregger Liftservice AG",
    "de_CH",
    "Werkhofstrasse 16|6010 Kriens",
    "2026{:05}",
    "8.1",
    """
    !Wartung Personenaufzug Haupthaus gemäss Servicevertrag, inkl. Prüfung der Fangvorrichtung;Quartal;642.00;1
    Arbeitszeit Servicetechniker;Std.;138.50;4.5|Türrolle mit Lager;Stk.;37.85;6|Notrufakku 12 V;Stk.;64.30;2
    Fahrzeugpauschale;Pausch.;58.00;2
    """,
    "Zahlbar innert 30 Tagen netto.",
    rows=(2, 4, 3),
    rounding="0.05",
    order="#####",
)
def lifts(s, b):
    """A Swiss bill with a payment part."""
    s.setup("helvetica", 9)
    s.text(20, 18, "*{seller}", 14, colour="#c01818")
    s.text(20, 24, "{address_line}|{taxid}", 8)
    yield
    s.text(122, 45, "{buyer}|{hotel}", 10)
    s.pairs(20, 45, 50, "Datum={date}|Kundennummer={account}|Bestellnummer={order}|Anlage=A-{ref}", align="<<")
    s.text(20, 78, "*{title} {number}", 12)
    table(
        s,
        19,
        84,
        "Pos.=11<{pos}|Beschreibung=85<{text}|Menge=28>{qty2} {unit}|Ansatz=24>{price}|Preis in CHF=26>{amount}",
        figures=1,
    )
    s.pairs(
        115,
        s.room(25),
        192,
        "Total exkl. MWST={net}|MWST {rate} %={vat}|Rundung={rounding}|*Betrag inkl. MWST={payable}",
    )
    s.text(20, s.y + 3, "{terms}")
    y = s.at_foot(192)
    s.rule(0, y, 210)
    s.box(62, y, 0, 105)
    for x, title, left in ((6, "Empfangsschein", 6), (67, "Zahlteil", 120)):
        s.text(x, y + 9, f"*{title}", 11)
        s.text(left, y + 16, "*Konto / Zahlbar an|{iban}|{seller}|{address}||*Zahlbar durch|{buyer}|{hotel}", 8)
        s.strip(
            x - 1, y + 68, 44, f"Währung=CHF|Betrag={b.fields['payable'].replace(chr(39), ' ')}", line=None, align="<"
        )
    s.qr(67, y + 17, 46)


@Supplier(
    "Fromagerie des Trois Marais SARL",
    "fr_FR",
    "ZA de la Pénissière|17230 Marans",
    "FA{:08}",
    "5.5",
    """
    Comté AOP [12 mois,18 mois,24 mois];kg;21.40;6.000
    [Brie de Meaux,Reblochon,Morbier,Saint-Nectaire,Roquefort,Cantal,Ossau-Iraty] AOP;kg;17.80;4.000
    Beurre [doux,demi-sel] plaque 1 kg;pce;9.65;12
    Yaourt fermier [nature,vanille,fraise,abricot,citron,myrtille] x 12;colis;7.32;8
    Crème [liquide 35 %,épaisse,légère] 1 L;pce;4.58;18|Lait [entier,demi-écrémé,écrémé] 6 x 1 L;colis;6.90;14
    !Papier d'affinage, rouleau;pce;14.50;2;20
    """,
    "Pénalités de retard : 3 fois le taux légal. Indemnité forfaitaire de recouvrement : 40 €. Pas d'escompte.",
    rows=(6, 26, 9),
    line_off=(0, 0, 5, 10),
    credit=-1,
    order="CF####",
)
def cheese(s, b):
    """Like EBP."""
    s.setup(
        "tahoma",
        8,
        shade="#d6dff0",
        lines="columns",
        by_column=True,
        footer="|SARL au capital de 45 000 € - RCS La Rochelle - N° TVA {taxid}",
    )
    s.text(12, 18, "*{seller}", 12)
    s.text(12, 24, "{address}|Tél : 05 36 49 21 70")
    yield
    s.text(198, 19, "*{title}", 18, ">")
    s.box(112, 36, 86, 25, radius=2)
    s.text(117, 44, "*{buyer}|{hotel}", 9.5)
    s.strip(
        12,
        68,
        186,
        "Numéro={number}|Date={date}|Code client=CL{account}|Votre commande={order}|Date échéance={due}",
        shade="#d6dff0",
    )
    table(
        s,
        12,
        85,
        "Code=16<{code}|Description=72<{text}|Qté=17>{qty3}|Unité=13^{unit}|P.U. HT=18>{price}|% Rem.=14>{percent}|"
        "Montant HT=23>{amount}|TVA=13>{rate2}",
        under="Lot {batch} - DLC {expiry}",
        down_to=215,
        carry="À reporter|Report",
    )
    y = s.room(42, 5)
    taxes(s, 12, y, "Taux=18>{rate2}|Base HT=26>{base}|Montant TVA=26>{vat}")
    s.pairs(
        135,
        y + 4,
        196,
        "Total HT={net}|Total TVA={tax}|Total TTC={total}|*"
        + ("Net à déduire" if b.credit else "Net à payer")
        + "={payable} €",
        9,
        grid="black",
        shade="#d6dff0",
    )
    s.text(12, y + 31, "{terms}|IBAN {iban}", 7)


@Supplier(
    "Pescados Almadrava del Sur, S.L.",
    "es_ES",
    "Muelle Pesquero, nave 14|11160 Barbate (Cádiz)",
    "A/{}",
    "10",
    """
    [Merluza de pincho,Lubina,Dorada,Corvina,Rape,Lenguado];kg;14.90;12.00
    Atún rojo [lomo,ventresca];kg;38.50;6.00
    [Gamba blanca,Langostino,Choco limpio,Pulpo,Almeja fina];kg;21.75;8.00|Caja isotérmica;ud;2.40;6;21
    """,
    "Forma de pago: transferencia a 30 días. IBAN {iban}",
    rows=(8, 42, 12),
    deliveries=True,
    discount="3",
    order="P26/###",
)
def fish(s, b):
    """Like Factusol."""
    s.setup("arial", 8.5, shade="#cccccc", lines="columns", pad=0.8)
    s.text(14, 20, "*{seller}", 11)
    s.text(14, 26, "{address}|C.I.F. {taxid}")
    yield
    s.box(112, 28, 84, 28)
    s.text(116, 35, "{buyer}|{hotel}|N.I.F. {buyer_taxid}", 9.5)
    s.text(14, 55, "*{TITLE}", 16)
    s.strip(
        14, 61, 182, "NÚMERO={number}|PÁGINA={page}|FECHA={date}|CLIENTE={account}|SU PEDIDO={order}", shade="#cccccc"
    )
    table(
        s,
        14,
        78,
        "ENTREGA=22<{first_day}|ARTÍCULO=20<{code}|DESCRIPCIÓN=61<{text}|CAJAS=15>{packs}|KILOS / UDS.=17>{qty2}|"
        "PRECIO=17>{price}|IVA=10>{rate}|TOTAL=20>{amount}",
        down_to=210,
        carry="Suma y sigue|Suma anterior",
    )
    y = s.room(48, 4)
    s.strip(
        14, y, 182, "IMPORTE BRUTO={sub}|DESCUENTO 3 %={discount}|BASE IMPONIBLE={net}|I.V.A.={tax}", shade="#cccccc"
    )
    taxes(s, 14, y + 16, "TIPO=18>{rate2}|BASE=26>{base}|CUOTA=24>{vat}")
    s.pairs(135, y + 24, 194, "*TOTAL:={total} €", 12, grid="black", step=9)
    s.text(14, y + 41, "{terms}")


@Supplier(
    "Cantine Poggio Ventoso S.r.l.",
    "it_IT",
    "Strada del Poggio 27|53035 Monteriggioni (SI)",
    "{}/V",
    "22",
    """
    Chianti Classico DOCG [2020,2021,2022,2023] 0,75 l;bt;9.800;48
    Vernaccia di San Gimignano DOCG [2023,2024,2025] 0,75 l;bt;6.450;60
    Toscana IGT [Rosso,Bianco,Rosato] "Vento di Ponente", affinato in anfora, cassa di legno;bt;12.300;24
    Vin Santo del Chianti 0,375 l;bt;16.900;12|Spumante [Brut,Extra Dry,Rosé];bt;7.250;72
    Olio extra vergine di oliva 5 l;pz;62.000;4;4|!Campione degustazione omaggio;bt;0.000;3
    """,
    "Bonifico 30 gg d.f. - IBAN {iban}",
    rows=(5, 15, 8),
    line_off=(0, 10, 15),
    freight="18",
    order="###/26",
)
def wine(s, b):
    """Like Danea Easyfatt."""
    s.setup("tahoma", 8.5, lines="columns", colour="#888888", shade="#f0f0f0")
    s.logo(12, 13, "Poggio Ventoso", "#7b1230", 3)
    s.text(85, 16, "*{seller}|{address_line}|C.F. e P.Iva {taxid}")
    yield
    s.text(197, 42, "*{title} nr. {number} del {date}", 12, ">")
    for x, label in ((12, "Destinatario"), (106, "Destinazione")):
        s.box(x, 48, 91, 27, line="#888888", radius=1.5)
        s.text(x + 2, 52, label, 7)
        s.text(x + 5, 58, "*{buyer}|{hotel}" + ("|P.Iva {buyer_taxid}" if x == 12 else ""))
    s.text(12, 82, "Rif. Vs. ordine n. {order}")
    table(
        s,
        12,
        86,
        "Codice=16<{code}|Descrizione=76<{text}|Quantità=20>{qty} {unit}|Prezzo=21>€ {price}|Sconto=16>{percent}%|"
        "Importo=25>€ {amount}|Iva=11>{rate}",
        down_to=218,
    )
    y = s.room(40, 4)
    taxes(s, 12, y, "Iva=28<Aliquota {rate}%|Imponibile=28>€ {base}|Imposta=24>€ {vat}")
    s.pairs(
        130,
        y + 4,
        195,
        "Totale merce=€ {sub}|Spese di trasporto=€ {freight}|Tot. imponibile=€ {net}|Tot. Iva=€ {tax}|"
        "*Tot. documento=€ {total}",
        9.5,
        shade="#e2e2e2",
    )
    s.text(12, y + 34, "{terms}")


@Supplier(
    "Quimisul - Higiene Profissional, Lda.",
    "pt_PT",
    "Zona Industrial do Vale, Lote 12|8100-272 Loulé",
    "FT 2026A/{}",
    "23",
    """
    Detergente [máquina de loiça,manual,roupa,pavimentos,vidros,inox] 10 L;UN;28.4500;6
    [Secante,Desengordurante,Anticalcário,Lixívia,Amaciador,Desinfetante] 5 L;UN;14.2750;8
    Saco do lixo [30 L,50 L,100 L,120 L];RL;2.1800;40|Pano microfibra [azul,verde,amarelo,vermelho];UN;0.9350;60
    Luvas de nitrilo [S,M,L,XL];CX;5.6000;20
    [Cloro granulado,Redutor de pH,Algicida,Floculante] para piscina;UN;36.9000;4
    Papel [higiénico,de mãos,de cozinha,de marquesa];EMB;17.2500;15
    """,
    "Os bens foram colocados à disposição do adquirente em {sent}.",
    rows=(7, 32, 10),
    line_off=(0, 5, "7.5"),
    credit=1,
    order="ENC ###",
)
def chemicals(s, b):
    """Like Primavera."""
    s.setup("tahoma", 8, pad=1.5, footer="|kT4x-Processado por programa certificado n.º 9904/AT|Pág. {page}/{pages}")
    s.text(14, 18, "*{seller}|Contribuinte N.º: {taxid}|{address}|Capital Social 50 000,00 EUR", 8.5)
    yield
    s.text(118, 42, "Exmo.(s) Sr.(s)|{buyer}|{hotel}", 9)
    if b.credit:
        b.fields["number"] = b.numbered().replace("FT", "NC")
    s.text(14, 68, "*{title} {number}", 11)
    s.text(196, 68, "Original", align=">")
    s.rule(14, 70, 196, weight=1.2)
    s.strip(
        14,
        71,
        182,
        "V/N.º Contrib.={buyer_taxid}|Requisição={order}|Moeda=EUR|Câmbio=1,00|Data={date}|Vencimento={due}",
        line=None,
        align="<",
    )
    table(
        s,
        14,
        88,
        "Artigo=17<{code}|Descrição=68<{text}|Qtd.=16>{qty2}|Un.=11<{unit}|Pr. Unitário=21>{price}|"
        "Desc.=14>{percent2}|IVA=13>{rate2}|Valor=22>{amount}",
        carry="A transportar|Transporte",
    )
    y = s.at_foot(222)
    s.text(14, y, "{terms}||*Quadro Resumo de Impostos", 7.5)
    taxes(s, 14, y + 9, "Taxa/Valor=26<IVA ({rate2})|Incid./Qtd.=26>{base}|Total=22>{vat}")
    s.qr(97, y + 8, 27)
    s.pairs(
        135, y + 10, 196, "Mercadoria/Serviços={sub}|Portes=0,00|Adiantamentos=0,00|IVA={tax}|*Total ( EUR )={total}", 9
    )


@Supplier(
    "Vlietstra Horeca Personeel B.V.",
    "nl_NL",
    "Kanaalkade 71|1811 LS Alkmaar",
    "2610{:04}",
    "21",
    """
    [S. de Wit,M. Bakker,A. Yildiz,J. Kramer] - housekeeping;uur;29.85;8.00
    [L. Visser,T. Mulder] - bediening;uur;31.40;8.00|R. Smit - afwas, avondtoeslag 125%;uur;35.10;5.00
    Reiskosten;km;0.23;90
    """,
    "Graag het bedrag binnen 30 dagen overmaken op {iban} onder vermelding van het factuurnummer.",
    rows=(7, 34, 11),
    deliveries=True,
    order="IO-####",
)
def temps(s, b):
    """Like Exact, with the buyer above the seller."""
    s.setup("verdana", 8, footer="|KvK 37199402 · Btw-nummer {taxid}")
    s.text(190, 48, "*{seller}|{address}|072 555 01 90", align=">")
    yield
    s.text(20, 22, "{buyer}|T.a.v. crediteurenadministratie|{hotel}", 9)
    s.text(20, 66, "*{title}", 16, colour="#e06a00")
    s.strip(
        19,
        71,
        172,
        "Factuurnummer={number}|Factuurdatum={date}|Debiteur={account}|Uw referentie={order}",
        line=None,
        align="<",
    )
    table(
        s,
        19,
        90,
        "Omschrijving=88<{text}|Aantal=18>{qty2}|Eenheid=19<{unit}|Tarief=21>€ {price}|Bedrag=26>€ {amount}",
        group="Werkbon {note}, {day}",
        subtotal="Subtotaal werkbon",
    )
    s.strip(
        19,
        s.room(32),
        172,
        "Totaal excl. btw=€ {net}|Btw 21%=€ {tax}|*Te betalen=€ {total}",
        9,
        line=None,
        shade="#fde6d0",
        align=">",
    )
    s.text(20, s.y + 9, "{terms}", width=170)
