from tests.papers.bills import Supplier
from tests.papers.sheet import LETTER, WIDE
from tests.papers.tables import table, taxes


@Supplier(
    "Tallyport Merchant Services Ltd",
    "en_GB",
    "2 Corn Wharf|Reading RG1 8QT",
    "MS-{:07}",
    "20",
    """
    #Transaction fees
    [Consumer debit,Consumer credit,Commercial,International,Prepaid] card - chip and PIN;;0.1850;1400;0
    [Consumer debit,Consumer credit,Commercial,International,Prepaid] card - online;;0.2675;700;0
    [Authorisation,Refund,Pre-authorisation,Address check] requests;;0.0295;2600;0
    #Equipment and services|Terminal rental, [reception,bar,restaurant,spa,terrace];;17.50;2
    !Security compliance programme;;9.95;|Chargeback handling;;15.00;3;0
    """,
    "This amount will be taken by Direct Debit on {soon}.",
    rows=(4, 20, 7),
    dates="dd-MMM-y",
    tax_codes={"0": "E", "20": "S"},
)
def a01(s, b):
    s.setup(
        "helvetica",
        9,
        shade="#0b5d5b",
        ink="white",
        lines="",
        zebra="#edf5f4",
        pad=1.5,
        footer="Tallyport is a trading style of {seller}, {address_line}.|VAT registration {taxid}",
    )
    s.logo(15, 12, "Tallyport", "#0b5d5b", 6, "tahoma")
    yield
    s.text(20, 42, "The Finance Manager|{buyer}|{hotel}")
    s.text(195, 20, "*Merchant {title}", 16, ">")
    s.pairs(128, 42, 195, "Merchant ID=5400{ref}|Document no.={number}|Tax point={date}|Period from={start}")
    s.strip(
        15, 68, 180, "Fees and charges=£{net}|VAT=£{tax}|*To be debited=£{total}", 11, line="#0b5d5b", shade="#cfe5e3"
    )
    s.text(15, 87, "{terms}|VAT codes: S standard rate, E exempt.")
    if len(b.rows) > 12:
        s.text(15, 104, "A breakdown follows overleaf.")
        s.new_page()
    table(
        s,
        15,
        s.y + 4,
        "Charge type=92<{text}|Items=22>{qty}|Fee per item (£)=26>{price}|Charge (£)=26>{amount}|VAT=14^{tc}",
        group="{section}",
        subtotal="Sub-total",
    )
    taxes(s, 105, s.room(25), "Code=18<{tc}|Rate=20>{rate2}%|Net=26>{base}|VAT=26>{vat}")


@Supplier(
    "Eskmoor Water Retail Limited",
    "en_GB",
    "PO Box 418|Durham DH1 9WR",
    "71{:07}",
    "20",
    """
    !Fresh water used, main meter;m³;1.9873;640;0|!Waste water returned to sewer;m³;1.6412;600;0
    !Standing charge;days;0.8219;31;0|Surface water drainage, band 6;;88.40;;0
    Trade effluent from the laundry and kitchen, at the consented strength;m³;0.9130;180;0
    Data logger rental;;12.00;|Leak allowance;;-24.60;;0
    """,
    "Please pay by {due}, quoting your account number.",
    rows=(2, 4, 3),
    minus="{} CR",
    dates="d MMM yy",
)
def a02(s, b):
    s.setup("verdana", 8.5, lines="rows", colour="#9cc7e4", ink="#005c99", pad=1.5)
    s.text(195, 19, "*{seller}", 13, ">", "#005c99")
    s.text(195, 25, "{address_line}|VAT no. {taxid}", 8, ">")
    yield
    s.text(20, 36, "{buyer}|{hotel}")
    s.box(120, 36, 75, 30, "#e4f1fa", None, 3)
    s.text(124, 42, "Account number|*W{account}|Invoice number|*{number}")
    s.text(162, 42, "Date issued|*{date}|Your PO|*{order}")
    s.text(15, 76, "*Your water and waste water invoice", 14, colour="#005c99")
    s.pairs(
        15,
        85,
        110,
        "Previous balance=£{previous}|Payment received, thank you=£{previous} CR|Balance brought forward=£0.00",
    )
    table(
        s,
        14,
        103,
        "What you are paying for=88<{text}|Usage=30>{qty} {unit}|Rate £=22>{price}|VAT=15>{rate}%|Charge £=27>{amount}",
        figures=1,
    )
    s.pairs(
        115, s.room(22), 194, "New charges=£{net}|VAT=£{tax}|*Please pay=£{total}", 10, shade="#005c99", ink="white"
    )
    s.text(15, s.y + 3, "{terms}")
    y = s.at_foot(228)
    s.rule(0, y, 210, "#888888")
    s.text(195, y + 10, "*bank giro credit", 13, ">")
    s.strip(60, y + 16, 135, "Reference=W{account}|Credit account=99 4120|Amount due=£ {payable}")
    s.text(15, y + 20, "Cashier's stamp|and initials", 7)
    s.text(
        60,
        y + 38,
        "Signature ______________________     Date ___________||Please do not write or mark below this line",
        8,
    )


@Supplier(
    "M. DEVANE & SONS (VICTUALLERS) LTD",
    "en_IE",
    "ABBEY LANE|BANDON, CO. CORK",
    "D{:05}",
    "23",
    """
    [STRIPLOIN,FILLET,RIB ROAST,ROUND MINCE,DICED CHUCK];KG;17.45;14.00;0
    LAMB [RACK,LEG B/R,SHANK];KG;15.20;9.00;0
    [BACK RASHERS,PORK SAUSAGE,BLACK PUDDING,WHITE PUDDING];KG;7.35;12.00;0|CHICKEN SUPREME 8OZ;EA;2.65;60;0
    COOKED HAM SLICED;KG;11.90;5.00;13.5
    """,
    "ACCOUNTS STRICTLY 30 DAYS. ALL BEEF IS OF IRISH ORIGIN.",
    rows=(8, 30, 10),
    deliveries=True,
    credit=-1,
    minus="{}-",
    marks=".",
    dates="dd.MM.yy",
    tax_codes={"0": "0", "13.5": "2"},
    order="CH####",
)
def a03(s, b):
    s.setup("console", 8.5, lines="dashes", pad=0.3, by_column=True, running="{seller}    {number}    SHEET {page}")
    s.text(14, 16, "*{seller}", 12)
    s.text(14, 22, "{address_line}    VAT {taxid}")
    yield
    s.text(14, 34, "ACCOUNT OF:|{buyer}|{hotel}")
    s.text(125, 34, "*>>> {TITLE} <<<|NO.    {number}|DATED  {date}|ORDER  {order}|A/C    {account}")
    table(
        s,
        13,
        56,
        "DOCKET=18<{first_note}|WT/QTY=24>{qty2} {unit}|=4<|PRODUCT=74<{text}|@=22>{price}|C=12^{tc}|EURO=26>{amount}",
        under="  TRACE {batch}",
        subtotal="DOCKET TOTAL",
        carry="CARRIED FWD|BROUGHT FWD",
    )
    y = s.room(34, 4)
    taxes(s, 13, y, "C=8<{tc}|VAT%=18>{rate2}|NETT=24>{base}|VAT=20>{vat}")
    s.pairs(125, y + 6, 192, "NETT.........={net}|V.A.T........={tax}|*TOTAL EUR....={total}")
    s.text(14, y + 29, "{terms}")


@Supplier(
    "Pinecrest Elevator Service Inc.",
    "en_US",
    "17 Millbrook Way|Saco, Maine 04072",
    "{}",
    "5.5",
    """
    !Monthly preventive maintenance, passenger cars 1 and 2;;640.00;1;0|Mechanic, regular time;;168.00;6.5;0
    Mechanic, overtime call-back for an entrapment on the third floor;;252.00;3.0;0
    Door [roller,gib,operator belt];;46.80;6|Hall call button, illuminated;;72.25;4
    Hydraulic oil, 5 gal;;118.00;3
    """,
    "Checks payable to {seller}",
    rows=(3, 8, 5),
    dates="MMMM d, y",
    discount="5",
    order="ENG-####",
)
def a04(s, b):
    s.setup(
        "arial",
        9.5,
        LETTER,
        shade="#b3402a",
        ink="white",
        lines="",
        pad=2,
        footer="||Page {page} of {pages} for {title} #{number}",
    )
    s.logo(12, 14, "PINECREST", "#b3402a", 3, "narrow")
    s.text(203, 32, "*{seller}|{address}|United States", align=">")
    yield
    s.text(203, 22, "{TITLE}", 26, ">")
    s.rule(0, 51, 216, "#cccccc")
    s.text(12, 60, "BILL TO" if b.kind == "invoice" else "PREPARED FOR", colour="#888888")
    s.text(12, 65, "*{buyer}|{hotel}")
    due = "Amount Due" if b.kind == "invoice" else "Grand Total"
    s.pairs(
        163,
        60,
        166,
        "{title} Number:={number}|P.O./S.O. Number:={order}|{title} Date:={date}|Payment Due:={due}|*"
        + due
        + " (USD):=${payable}",
        align="><",
    )
    table(
        s,
        11,
        92,
        "Services=108<{text}|Quantity=26^{qty}|Price=29>${price}|Amount=31>${amount}",
        under="Work ticket {note}",
    )
    s.pairs(
        168,
        s.room(38),
        204,
        "Subtotal:=${sub}|5% contract discount:=(${discount})|ME sales tax on parts:=${tax}|Total:=${total}|*"
        + due
        + " (USD):=${payable}",
        align=">>",
        step=6.5,
    )
    s.text(12, s.y + 3, "*Notes / Terms|{terms}", 8.5)


@Supplier(
    "Casco Harbor Seafood Corp.",
    "en_US",
    "Pier 6, Commercial Wharf|Portland, ME 04101",
    "S-{:05}",
    "0",
    """
    [Haddock,Cod,Halibut,Salmon,Swordfish,Hake,Monkfish] fillet, skin off;lb;13.75;35.0
    Lobster, live, [1.25 lb,1.5 lb,2 lb];lb;11.50;60.0|Scallops, dry [U10,10/20];lb;27.00;16.0
    Oysters, [select,cocktail];ea;0.95;300|Mussels, rope grown;bag;19.50;6
    """,
    "Shellfish tags must be kept for 90 days. Net 30.",
    rows=(7, 44, 10),
    deliveries=True,
    dates="M/d/y",
    freight="12",
    order="#####",
)
def a05(s, b):
    s.setup("times", 10, LETTER, lines="columns", pad=0.7)
    s.text(14, 20, "*{seller}", 16)
    s.text(14, 27, "{address}")
    yield
    s.text(202, 20, "*{title}", 22, ">")
    s.strip(146, 25, 56, "Date={date}|Invoice #={number}")
    for x, label in ((14, "Bill To"), (112, "Ship To")):
        s.box(x, 44, 90, 7)
        s.box(x, 51, 90, 20)
        s.text(x + 3, 49, label)
        s.text(x + 3, 57, "{buyer}|{hotel}")
    s.strip(14, 75, 188, "P.O. Number={order}|Terms=Net 30|Rep=DLK|Ship={sent}|Via=Our truck|F.O.B.=Dock")
    table(
        s,
        14,
        90,
        "Quantity=20>{qty}|U/M=13^{unit}|Item Code=22<{code}|Description=63<{text}|Delivered=23^{day}|"
        "Price Each=22>{price}|Amount=25>{amount}",
        down_to=218,
    )
    y = s.room(28, 0)
    s.pairs(
        138,
        y + 4.7,
        200,
        "Subtotal=${sub}|Ice and packing=${freight}|Payments/Credits=$0.00|*Balance Due=${payable}",
        grid="black",
        step=7,
    )
    s.text(15, y + 7, "{terms}", 9)


@Supplier(
    "Otway Ridge Cellars Pty Ltd",
    "en_AU",
    "220 Gellibrand Road|Colac VIC 3250",
    "{:08}",
    "10",
    """
    [2021,2022,2023,2024] Pinot Noir 12 x 750ml;cs;286.00;5
    [2022,2023,2024,2025] Chardonnay 12 x 750ml;cs;242.00;6|[2023,2024,2025] Riesling 12 x 750ml;cs;198.00;4
    [2020,2021,2022] Shiraz 6 x 750ml;cs;176.00;4|NV Sparkling [Brut,Rosé,Blanc de Blancs];cs;154.00;8
    Cider keg [apple,pear] 30L;keg;209.00;3|[2023,2024,2025] Pinot Gris 12 x 750ml;cs;204.00;4
    [2019,2020,2021] Cabernet magnum;btl;88.00;6|!Tasting stock, no charge;btl;0.00;3
    """,
    "Pay by EFT: BSB 033-999, account {iban}.",
    rows=(6, 25, 9),
    inclusive=True,
    line_off=(0, 5, "12.5"),
    freight="22",
    credit=1,
    dates="d/MM/y",
    tax_codes={"10": "GST"},
)
def a06(s, b):
    s.setup("arial", 9, WIDE, shade="#e9e2ee", lines="rows columns", colour="#777777", pad=1)
    s.text(15, 19, "*{seller}", 15, colour="#54276b")
    s.text(15, 25, "{address_line}|A.B.N. {taxid}")
    yield
    s.text(282, 19, "*" + ("Adjustment Note (Credit)" if b.credit else "Tax Invoice"), 16, ">")
    s.text(15, 40, "*To:|{buyer}|{hotel}")
    s.strip(132, 36, 150, "Number={number}|Date={date}|Your No.={order}|Salesperson=T. Marlowe", shade="#e9e2ee")
    table(
        s,
        15,
        60,
        "QTY=16>{qty}|ITEM NO.=24<{code}|DESCRIPTION=107<{text}|PRICE (inc GST)=30>${price}|UNIT=18^{unit}|"
        "DISC %=20>{percent}|EXTENDED (inc GST)=36>${amount}|CODE=16^{tc}",
    )
    y = s.room(28, 4)
    taxes(s, 15, y, "CODE=18<{tc}|RATE=18>{rate}%|GST=24>${vat}|SALE AMOUNT=30>${base}")
    s.text(15, y + 22, "{terms}")
    s.pairs(
        215, y + 4, 280, "Goods inc GST=${sub}|Freight inc GST=${freight}|GST included=${tax}|*Total inc GST=${total}"
    )
