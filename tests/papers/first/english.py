from tests.papers.bills import Supplier
from tests.papers.sheet import LETTER
from tests.papers.tables import table, taxes


@Supplier(
    "Thornley & Peake Produce Ltd",
    "en_GB",
    "Unit 9, Foss Market|York YO31 7UL",
    "{:06}",
    "20",
    """
    Tomatoes [Vine,Plum,Cherry,Beef,Heritage];kg;3.15;14.00;0
    Potatoes [Maris Piper,Charlotte,Baking] 25kg;sack;16.50;5;0
    Lettuce [Cos,Iceberg,Gem,Oak Leaf] x12;box;9.80;4;0|Mushrooms [Button,Chestnut,Oyster,Flat];kg;5.40;6.00;0
    Fresh [Basil,Mint,Dill,Chives,Parsley,Thyme] 100g;bunch;1.45;10;0
    Apples [Braeburn,Bramley,Gala];kg;1.92;18.00;0
    [Lemons,Limes,Oranges,Bananas,Pears,Leeks,Carrots,Shallots,Courgettes,Fennel];kg;2.10;12.00;0
    Juice [Orange,Apple,Grapefruit,Cranberry] 2.27L;each;5.25;12|!Crate charge;each;1.50;6
    """,
    "Terms: 30 days net. Shortages must be reported within 24 hours.",
    rows=(8, 44, 12),
    credit=1,
    tax_by_line=True,
)
def produce(s, b):
    """Like Sage 50."""
    s.setup("arial", 8.5, shade="#dddddd", pad=0.9)
    s.text(15, 20, "*{seller}", 13)
    s.text(15, 26, "{address}|Tel: 01632 960418|VAT Reg No: {taxid}")
    yield
    s.text(150, 20, "*{title}", 15)
    s.text(195, 26, "Page {page}", align=">")
    s.box(15, 48, 85, 28)
    s.text(19, 55, "{buyer}|{hotel}", 9.5)
    s.pairs(
        122,
        52,
        193,
        "{title} No={number}|{title}/Tax Date={date}|Cust. Order No={order}|Account No=LAR{account}",
        grid="black",
        step=7,
    )
    table(
        s,
        15,
        84,
        "Quantity=18>{qty2}|Unit=15<{unit}|Details=71<{text}|Unit Price=20>{price}|Net Amount=23>{amount}|"
        "VAT %=15>{rate2}|VAT=18>{vat}",
    )
    y = s.at_foot(238)
    s.text(15, y, "*Deliver to:|Main kitchen|{hotel}||{terms}", width=95)
    s.pairs(
        127,
        y,
        193,
        "Total Net Amount=£ {net}|Carriage Net=£ 0.00|Total VAT Amount=£ {tax}|*{title} Total=£ {total}",
        grid="black",
        step=7,
    )


@Supplier(
    "Corrib Linen Services Limited",
    "en_IE",
    "Ballybrit Trade Park|Galway H91 K2XD",
    "INV-{:04}",
    "23",
    """
    [King,Double,Single] duvet cover, 200 thread count percale, hired and laundered;;1.3450;160
    [King,Double,Single] flat sheet;;0.8275;220|[Bath towel,Hand towel,Bath mat,Pillowcase];;0.4650;320
    Bathrobe, white waffle, individually wrapped and returned on hangers;;2.1000;40
    """,
    "Please pay by bank transfer to IBAN {iban}.",
    rows=(5, 26, 8),
    deliveries=True,
    dates="d MMM y",
)
def linen(s, b):
    """Like Xero, with its payment advice."""
    s.setup(
        "helvetica",
        8.5,
        lines="rows",
        colour="#bbbbbb",
        pad=1.8,
        figures=0.5,
        footer="||Company Registration No: 618204. Registered Office: {address_line}, Ireland.",
    )
    s.logo(139, 12, "Corrib Linen", "#1a7fa8", 5, "arial")
    yield
    s.text(15, 45, "TAX {TITLE}", 22)
    s.text(28, 55, "{buyer}|Attention: Accounts|{hotel}")
    s.text(115, 40, "*Invoice Date|{date}||*Invoice Number|{number}||*VAT Number|{taxid}")
    s.text(150, 40, "{seller}|{address}|IRELAND")
    s.text(115, 74, "*Reference|{order}")
    table(
        s,
        15,
        86,
        "Description=92<{day} - {text}|Quantity=22>{qty2}|Unit Price=22>{price}|VAT=18>{rate}%|Amount EUR=26>{amount}",
    )
    s.pairs(135, s.room(32), 194, "Subtotal={sub}|TOTAL VAT {rate}%={vat}|*TOTAL EUR={total}")
    s.text(15, s.y + 4, "*Due Date: {due}|{terms}")
    y = s.at_foot(228)
    s.text(15, y, "- " * 96, colour="#555555")
    s.text(15, y + 12, "PAYMENT ADVICE", 20)
    s.text(25, y + 21, "To: {seller}|{address}")
    s.pairs(
        115,
        y + 10,
        150,
        "Customer={buyer}|Invoice Number={number}|*Amount Due={payable}|Due Date={due}|Amount Enclosed=______________",
        align="<<",
    )


@Supplier(
    "Dunmore Pipe & Heating, LLC",
    "en_US",
    "88 Kettle Road|Westbrook, ME 04092",
    "{}",
    "5.5",
    """
    Repaired a leak above the second floor corridor, cut out the damaged copper and tested the riser;Labor;115.00;6.5;0
    Cleared the kitchen floor drain and inspected the line by camera;Labor;135.00;3.0;0
    !Service call;Trip;85.00;1;0|[1/2 in.,3/4 in.,1 in.] ball valve, lead free;Parts;24.60;6
    Type L copper pipe [1/2 in.,3/4 in.], per foot;Parts;6.35;30|!Thermostatic shower cartridge;Parts;92.40;3
    """,
    "Thank you for your business. Overdue accounts are charged 1.5% a month.",
    rows=(3, 7, 4),
    prepaid="30",
    order="45###",
)
def plumber(s, b):
    """Like QuickBooks Online."""
    s.setup("helvetica", 9, LETTER, shade="#dcebf5", ink="#2f74a3", lines="", pad=1.8)
    s.text(15, 18, "*{seller}", 12)
    s.text(15, 24, "{address}|(207) 555-0142|office@dunmorepipe.example")
    yield
    s.text(15, 52, "{TITLE}", 20, colour="#2f74a3")
    s.text(15, 62, "*BILL TO|{buyer}|{hotel}")
    s.pairs(165, 62, 168, "INVOICE #={number}|DATE={date}|DUE DATE={due}|TERMS=Net 30", align="><")
    s.rule(15, 84, 201, "#2f74a3")
    s.text(15, 90, "*P.O. NUMBER|{order}")
    table(s, 15, 100, "ACTIVITY=26<{unit}|DESCRIPTION=92<{text}|QTY=18>{qty}|RATE=24>{price}|AMOUNT=26>{amount}")
    y = s.room(40, 9)
    s.text(15, y, "{terms}|Sales tax applies to parts only.", 8, width=85)
    s.pairs(120, y, 200, "SUBTOTAL={sub}|TAX={tax}|TOTAL={total}|DEPOSIT={prepaid}")
    s.pairs(120, s.y + 2, 200, "*BALANCE DUE=${payable}", 13)


@Supplier(
    "Roomtide Software, Inc.",
    "en_US",
    "2150 Alder Street, Suite 400|Denver, Colorado 80205|United States",
    "7C41E9B2-{:04}",
    "0",
    """
    !Roomtide Front Desk (per room);;4.50;120|Channel manager connection;;29.00;5|Guest messaging add-on;;79.00;1
    SMS messages;;0.0125;9000|Additional staff seats;;12.00;14|Unused time on Starter plan;;-38.71;1
    """,
    "Pay online or by ACH to account {iban}.",
    rows=(2, 5, 3),
    dates="MMMM d, y",
)
def software(s, b):
    """Like Stripe."""
    s.setup("arial", 9, LETTER, pad=2.4, footer="||{number} · ${payable} USD due {due} · Page {page} of {pages}")
    s.logo(146, 12, "roomtide", "#5b4bd6", 8, "verdana")
    yield
    s.text(12, 21, "*{title}", 19)
    s.pairs(12, 31, 42, "*Invoice number={number}|Date of issue={date}|Date due={due}", align="<<", step=4.6)
    s.text(12, 52, "*{seller}|{address}|billing@roomtide.example")
    s.text(92, 52, "*Bill to|{buyer}|{hotel}|United States")
    s.text(12, 85, "*${payable} USD due {due}", 14)
    s.text(12, 92, "{terms}", colour="#5b4bd6")
    table(
        s,
        11,
        102,
        "Description=118<{text}|Qty=20>{qty}|Unit price=28>${price}|Amount=28>${amount}",
        under=f"{b.day(0, 'MMM d')} – {b.day(30, 'MMM d, y')}",
    )
    s.pairs(115, s.room(25), 204, "Subtotal=${sub}|Total=${total}|*Amount due=${payable} USD")


@Supplier(
    "BRACKWELL CASH & CARRY LTD",
    "en_GB",
    "TEES WAY DEPOT|STOCKTON TS18 2RT",
    "04/{:06}",
    "20",
    """
    #GROCERY|[PLAIN FLOUR,CASTER SUGAR,BASMATI RICE,PORRIDGE OATS,PENNE];10KG;12.49;5;0
    [BAKED BEANS,CHOPPED TOMS,CHICK PEAS,SWEETCORN];6X2.5KG;17.99;4;0
    [STRAWBERRY,APRICOT,RASPBERRY,PLUM] JAM PORTIONS;100X20G;8.75;6;0
    TEA BAGS [BREAKFAST,EARL GREY,GREEN,MINT];1X250;11.29;4;0
    #DRINKS|[COLA,DIET COLA,LEMONADE,TONIC,SODA,GINGER ALE] NRB;24X200ML;10.99;9
    [STILL,SPARKLING] WATER;12X750ML;7.49;12|CRISPS [SALTED,VINEGAR,CHEESE,CHILLI];24X40G;9.59;4
    #NON FOOD|[CLING FILM,FOIL,BAKING PAPER] 45CM;EACH;6.89;6|NITRILE GLOVES [SML,MED,LGE,XL];1X100;4.99;10
    [BLEACH,DEGREASER,SANITISER,FLOOR GEL,HAND SOAP];2X5L;8.39;4
    [REFUSE SACKS,BIN LINERS,NAPKINS,STRAWS,DOILIES];1X200;7.15;5|!PROMO SAVING CLEANING;;-3.00;3
    """,
    "E&OE. GOODS REMAIN OUR PROPERTY UNTIL PAID FOR.",
    rows=(12, 46, 18),
    minus="{}-",
    dates="dd/MM/yy",
    marks=".",
    tax_codes={"0": "Z", "20": "A"},
    order="K####",
)
def wholesaler(s, b):
    """A dot-matrix print."""
    s.setup("courier", 9, lines="dashes", pad=0.2, running="{seller}     {TITLE} {number}     PAGE {page}")
    s.text(105, 16, "*{seller}|{address_line}|VAT NO {taxid}", 10, "^")
    yield
    s.text(14, 38, f"CUST {{account}}|{b.fields['buyer'].upper()}|{b.place.hotel.upper()}")
    s.pairs(
        125, 38, 155, "{TITLE} NO=: {number}|TAX POINT=: {date}|YOUR REF=: {order}|TILL/OP=: 07/114", align="<<", step=4
    )
    table(
        s,
        13,
        58,
        "CODE=16<{code}|DESCRIPTION=72<{text}|PACK=25<{unit}|QTY=14>{qty}|PRICE=22>{price}|VALUE=25>{amount}|V=9^{tc}",
        group="** {section} **",
        subtotal="{section} TOTAL",
        carry="C/FWD|B/FWD",
    )
    y = s.room(36, 4)
    taxes(s, 13, y, "V=8<{tc}|RATE=18>{rate2}|GOODS=24>{base}|VAT=22>{vat}")
    s.pairs(125, y + 6, 186, "GOODS={net}|VAT={tax}|*TOTAL GBP={total}")
    s.text(14, y + 31, "LINES {count}   {terms}")


@Supplier(
    "Wattlebird Floral Studio Pty Ltd",
    "en_AU",
    "3/61 Pakington Lane|Geelong West VIC 3218",
    "WF{}",
    "10",
    """
    Lobby arrangement, seasonal natives in the tall ceramic urn, refreshed twice during the week;;185.00;4
    Restaurant bud vases;;9.50;40|Potted orchid for [suites,reception,day spa];;58.00;6
    Bridal suite bouquet with ribbon and card;;120.00;2|!Vase hire (no charge);;0.00;8
    !Delivery and styling;;45.00;
    """,
    "Direct deposit: BSB 083-999, account {iban}. Payment within 30 days, thank you.",
    rows=(3, 6, 4),
    inclusive=True,
    dates="d MMMM y",
)
def florist(s, b):
    """A Word template. The legal name is only in the footer, and prices include tax."""
    s.setup(
        "georgia",
        9.5,
        shade="#4d6b4a",
        ink="white",
        lines="",
        zebra="#eef3ec",
        pad=2,
        figures=1,
        footer="Wattlebird is a trading name of {seller}|ABN {taxid} · {address_line}",
    )
    s.text(105, 26, "Wattlebird", 30, "^", "#4d6b4a")
    s.text(105, 33, "flowers for hotels and events", 10, "^", "#777777")
    yield
    s.text(22, 54, "{buyer}|{hotel}")
    s.text(188, 54, "{date}|Your order {order}", align=">")
    s.text(22, 80, "*Tax Invoice {number}" if b.kind == "invoice" else "*{title} {number}", 13)
    table(
        s, 21, 86, "How many=20^{qty}|Flowers and services=96<{text}|Each (inc GST)=24>${price}|Line total=28>${amount}"
    )
    s.pairs(115, s.room(40, 9), 188, "*Total (AUD)=${total}|Includes GST of=${tax}", 10.5)
    s.text(22, s.y + 12, "{terms}||With thanks,|Imogen", width=165)
