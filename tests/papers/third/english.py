from decimal import Decimal

from tests.papers.goods import cents
from tests.papers.sheet import LETTER
from tests.papers.tables import grid, table
from tests.papers.third.common import lines, section_sum, set_quantity, supplier


@supplier(
    "Odalys Wren Photography",
    "en_US",
    "77 Alder Court|Beacon, NY 12508|United States",
    "{:04}",
    "0",
    """
    [Suite,Lobby,Spa,Restaurant,Terrace] interior shoot;;185.00;5|Retouching, per image;;14.00;60
    Drone footage, edited clip;;240.00;3|Web and print license, 24 months;;450.00;1
    """,
    "Thanks for having me! Your deposit has been applied. The rest is due within 30 days.",
    rows=(3, 8, 5),
    dates="MMM d, y",
    discount="5",
    prepaid="30",
)
def photographer(s, b):
    """Like PayPal."""
    s.setup("helvetica", 9, LETTER, shade="#f1f3f5", colour="#cccccc", pad=2, lines="rows")
    s.logo(16, 14, "wren.", "#253b80", 8, "arial")
    s.text(16, 36, "*{seller}|{address}|hello@odalyswren.example", 8.5)
    yield
    s.text(200, 22, "INVOICE", 20, ">", "#666666")
    s.pairs(140, 33, 200, "Invoice No#={number}|Invoice Date={date}|Reference={order}|Due Date={due}")
    s.text(200, 60, "*${payable} USD", 17, ">")
    s.text(200, 65, "AMOUNT DUE", 7, ">")
    s.text(16, 72, "*BILL TO|{buyer}|{hotel}|Germany")
    table(
        s, 15, 96, "#=9<{pos}|ITEMS & DESCRIPTION=100<{text}|QTY/HRS=22>{qty}|PRICE=26>${price}|AMOUNT($)=29>${amount}"
    )
    s.pairs(
        135,
        s.room(50),
        200,
        "Subtotal=${sub}|Discount (5%)=-${discount}|*TOTAL=${total} USD|Amount paid=-${prepaid}|"
        "*AMOUNT DUE=${payable} USD",
        step=6,
    )
    s.text(16, s.y + 4, "*NOTES TO CUSTOMER|{terms}")


@supplier(
    "Keyhaven Access Systems, Inc.",
    "en_US",
    "2200 Corbel Parkway|Tempe AZ 85281|United States",
    "INV{:06}",
    "0",
    """
    RFID mortise lock, [satin chrome,brass,matte black,bronze], left hand;Ea;219.00;12
    RFID mortise lock, [satin chrome,brass,matte black,bronze], right hand;Ea;219.00;12
    Key card 1K, [plain,printed,bamboo,staff], box of 200;Bx;96.00;8|Battery pack [4xAA,3xAA,lithium];Ea;6.40;60
    [Desktop encoder,Portable programmer,Elevator reader,Wall reader,Gateway];Ea;345.00;3
    """,
    "Export sale, no US sales tax. Import duty and VAT are for the account of the consignee.",
    rows=(4, 20, 7),
    dates="M/d/y",
    freight="185",
    credit=1,
    order="45000#####",
)
def locks(s, b):
    """Like NetSuite's standard template."""
    s.setup(
        "verdana", 8, LETTER, shade="#e3e3e3", lines="", pad=1.8, running="Keyhaven    #{number}    {page} of {pages}"
    )
    s.logo(13, 12, "KEYHAVEN", "#38485c", 4, "verdana")
    s.text(74, 15, "{seller}|{address}")
    yield
    s.text(203, 20, "Credit Memo" if b.credit else "Invoice", 24, ">")
    s.text(203, 28, "#{number}", 14, ">")
    s.text(203, 34, "{date}", align=">")
    s.text(14, 48, "*Bill To|{buyer}|{hotel}|Germany")
    s.text(72, 48, "*Ship To|Attn: Engineering|{hotel}|Germany")
    s.box(130, 43, 73, 28, "#e3e3e3", None)
    s.text(133, 50, "*TOTAL", 12)
    s.text(200, 62, "${total}", 22, ">")
    s.text(200, 68, "Due Date: {due}", align=">")
    cells = (
        "Created From=Invoice #{earlier}|PO #={order}"
        if b.credit
        else "Terms=Net 30|Due Date={due}|PO #={order}|Shipping Method=Intl Economy"
    )
    s.strip(13, 77, 190, cells + "|Currency=US Dollar", line=None, shade="#e3e3e3", align="<")
    table(s, 13, 95, "Quantity=20^{qty}|Item=96<KH-{code}\n{text}|Options=20<|Rate=25>${price}|Amount=29>${amount}")
    s.pairs(
        168,
        s.room(35),
        201,
        "Subtotal=${sub}|Shipping Cost=${freight}|Tax Total (0%)=${tax}|*Total=${total}",
        align=">>",
        step=6,
    )
    s.text(14, s.y + 4, "{terms}")


@supplier(
    "TIDEWELL FOODS EXPORT, INC.",
    "en_US",
    "900 COLD SPRING ROAD|JACKSONVILLE, FL 32218",
    "4261{:05}",
    "0",
    """
    #FROZEN|BBRLCLS CHEESECAKE [NY STYL,PECAN,KEY LIME,CARML] 14CT;4/64 OZ;88.45;6
    TDW IMP POTATO FRY [STK CUT,SWT 3/8,WAFFLE,CRNKL];6/5 LB;41.19;12
    TDW REL BAGEL [PLAIN,SESAME,ONION] SLI;72/3 OZ;33.72;5
    #CANNED & DRY|TDW CLS SAUCE [BBQ HCKRY,BUFFALO,RANCH,TERIYAKI];4/1 GAL;52.36;5
    TDW CLS MIX [PANCAKE BTRMLK,BROWNIE,CORNBREAD,WAFFLE];6/5 LB;38.90;8
    MAPLHLW SYRUP MAPLE [AMBER,DARK] GR A;12/32OZ;164.25;3
    #PAPER & DISP|TDW REL CUP PAPER HOT [8OZ,12OZ,16OZ] WHT;20/50CT;67.13;6
    TDW CLS FILM PVC [12IN,18IN,24IN];1/2000F;24.88;4
    """,
    "NET 30 DAYS",
    rows=(7, 27, 11),
    dates="M/dd/yy",
    freight="7.95",
    marks=".",
    order="H####",
)
def foodservice(s, b):
    """Like Sysco: a preprinted form filled by a line printer."""
    s.setup(
        "mono",
        8,
        (279.4, 215.9),
        lines="columns",
        shade="#d5e5f3",
        pad=0.45,
        by_column=True,
        running="{seller}   CUSTOMER {account}   NO. {number}   PAGE {page}",
    )
    s.logo(100, 8, "Tidewell", "#0b74b8", 3, "arial")
    s.text(100, 27, "{seller}|{address}")
    yield
    s.text(12, 13, "SHIP TO|MARENHOLT C/O BAYPORT FWDG|12 DOCK ST  JACKSONVILLE FL||BILL TO|{buyer}|{hotel}  GERMANY")
    s.text(268, 11, "*CUSTOMER'S ORIGINAL INVOICE", align=">")
    s.strip(164, 14, 104, "DELV. DATE={date}|CUSTOMER={account}|*INVOICE NUMBER={number}|PAGE={page}", shade="#d5e5f3")
    s.strip(164, 26, 104, "TRUCK STOP=/014|ROUTE=3127|PURCHASE ORDER={order}|TERMS={terms}", shade="#d5e5f3")
    s.text(164, 43, "MANIFEST# {ref} NORMAL DELIVERY|MA: S0412 R OKAFOR")
    table(
        s,
        12,
        52,
        "LOC=10^D|QTY=12>{qty}|=9<CS|PACK SIZE=22>{unit}|ITEM DESCRIPTION=96<{text}|ITEM CODE=22<10{code}|"
        "UNIT PRICE=22>{price}|UNIT TAX AMOUNT=22>|EXTENDED PRICE=26>{amount}|TAX=15^",
        group="        *** {section} ***",
        subtotal="GROUP TOTAL****",
    )
    s.text(66, s.room(12, 5), "MISC CHARGES   CHGS FOR FUEL SURCHARGE")
    s.text(251.8, s.y - 3.6, "{freight}", align=">")
    y = s.at_foot(164)
    cases = sum(row.quantity for row in b.rows)
    s.strip(12, y, 110, f"CASES={cases}|SPLIT=0|TOT.PCS={cases}|CUBE={cases * Decimal('0.9')}|GROSS WT.={cases * 27}")
    s.text(130, y + 3, "*REMIT TO|P.O. BOX 40917|JACKSONVILLE, FL 32203")
    s.pairs(
        208,
        y + 3,
        266,
        "SUB TOTAL={net}|TAX TOTAL={tax}|*INVOICE TOTAL={total}|PAYABLE ON OR BEFORE={due}",
        grid="black",
        step=7,
    )
    s.text(
        12,
        y + 19,
        "DRIVER'S SIGN ______________  NO. PCS DELVD. ____  CUST. SIGNED X ______________||"
        "SOLD FOR EXPORT. ALL AMOUNTS IN US DOLLARS.",
        7,
    )


@supplier(
    "Brightloom Uniform Corporation",
    "en_US",
    "P.O. BOX 63180|DAYTON, OH 45463",
    "41873{:05}",
    "5.5",
    """
    [CHEF COAT WHT,COOK SHIRT,CARGO PANT NVY,POLO BLK,HSKP TUNIC,OXFORD SHIRT];01;0.612;22
    [3X5,4X6,3X10] TRAFFIC MAT GRY;02;5.740;6|[BAR TOWEL,GLASS TOWEL,MICROFIBER WIPE];01;0.187;200
    [BIB APRON,WET MOP LG,DUST MOP 36IN];01;1.120;30|!GARMENT LOSS COVER;01;0.090;66
    """,
    "NET 30",
    rows=(7, 15, 10),
    freight="12.50",
    order="######",
)
def uniforms(s, b):
    """Like Cintas."""
    s.setup("arial", 8, LETTER, lines="head", shade="#dddddd", pad=0.9)
    s.logo(12, 10, "BRIGHTLOOM", "#1b3f94", 7, "arial")
    s.text(76, 13, "*REMIT PAYMENT TO:|{seller}|{address}")
    s.text(203, 13, "CUSTOMER SVC/BILLING 937-555-0142|FAX 937-555-0177", 7, ">")
    yield
    s.text(108, 38, "*INVOICE", 16, "^")
    s.text(12, 48, "*SHIP TO:||||||*BILL TO:")
    s.text(30, 48, "MARENHOLT HARBOR INN|31 WHARF LANE|CAMDEN, ME 04843||||{buyer}|{hotel}|GERMANY")
    s.pairs(
        125,
        48,
        160,
        "INVOICE #={number}|INVOICE DATE={date}|PO #={order}|SERVICE TICKET #=77{ref}|SOLD TO #=20{account}|"
        "PAYER #=21{account}|PAYMENT TERMS={terms}|SORT #=03310{ref}|ROUTE=24 / DAY 3 / STOP 018",
        align="<<",
    )
    rows = lines(b, lambda row: {"locker": f"{row.code % 19 + 1:04}" if 0.4 < row.price < 0.8 else ""})
    grid(
        s,
        12,
        94,
        "EMP#/LOCK#=22<{locker}|MATERIAL=19<X{code}|DESCRIPTION=62<{text}|FREQ=12^{unit}|EXCH=12^F|QTY=12>{qty}|"
        "UNIT PRICE=21>{price}|LINE TOTAL=22>{amount}|TAX=10^Y",
        rows,
    )
    s.pairs(160, s.y + 5, 193, "SUBTOTAL={sub}|SERVICE CHARGE={freight}", align=">>")
    s.rule(130, s.y, 204)
    s.pairs(160, s.y + 6, 193, "SUBTOTAL={net}|SALES TAX={tax}|*TOTAL USD={total}", align=">>")
    s.text(12, s.y + 10, "*SPECIAL PROGRAMS BREAKDOWN|FREQ 01 WEEKLY, 02 EVERY OTHER WEEK. EXCH F FLAT INVENTORY.")


def metered(bill):
    bill.cubic = bill.rng.randint(500, 1400)
    energy = (bill.cubic * Decimal("1.02264") * Decimal("39.4") / Decimal("3.6")).quantize(Decimal("0.1"))
    for row in bill.rows:
        set_quantity(row, energy if row.unit == "kWh" else 30)


@supplier(
    "Pennine Hearth Energy Ltd",
    "en_GB",
    "PO Box 4471|Halifax HX1 9ZT",
    "8140{:05}",
    "20",
    "Gas used;kWh;7.412/100;100|Standing charge;days;96.500/100;30|Climate Change Levy;kWh;0.801/100;100",
    rows=(3, 3, 3),
    dates="d MMMM y",
    adjust=metered,
)
def gas(s, b):
    """Like British Gas business: a summary in front, and the charges overleaf except on the bill that is "
    "photographed."""
    s.setup(
        "tahoma",
        8.5,
        colour="#0a5ca8",
        footer="{seller}, {address_line}. VAT registration number {taxid}",
        running="Account number 60{account}      Page {page} of {pages}",
    )
    s.logo(140, 12, "Pennine Hearth", "#0a5ca8", 5, "tahoma")
    yield
    s.text(20, 36, "{buyer}|{hotel}|GERMANY", 9.5)
    s.text(
        140,
        36,
        "*Account number|60{account}|*Bill date|{date}|*Bill number|{number}|*Site address|Marenholt House, Keswick",
    )
    s.text(15, 72, "*Your business gas bill", 19, colour="#0a5ca8")
    s.text(15, 79, f"VAT invoice for {b.day(-31)} to {b.day(-2)}")
    s.pairs(
        17,
        90,
        112,
        f"Your last bill=£{{previous}}|Payment received {b.day(-12)} - thank you=£{{previous}} CR|"
        f"Balance brought forward=£0.00|New charges before VAT=£{{net}}|VAT=£{{tax}}|"
        f"*Total new charges this bill=£{{total}}",
        shade="#dcecf8",
        step=6,
    )
    s.box(125, 85, 70, 36, "#0a5ca8", None, 3)
    s.text(160, 94, "Please pay", 11, "^", "white")
    s.text(160, 105, "*£{payable}", 20, "^", "white")
    s.text(160, 114, "to reach us by {due}", 9, "^", "white")
    s.text(15, 132, "Smell gas? Call the emergency line at once. To pay by bank transfer use IBAN {iban}.")
    if b.index:
        s.new_page()
    s.text(15, s.y + 10, "*Details of charges", 12, colour="#0a5ca8")
    before = b.serial * 13
    s.strip(
        15,
        s.y,
        180,
        f"Meter serial number=M016K{{account}}|Previous read={before} Actual|Present read={before + b.cubic} Actual|"
        f"Units used (m³)={b.cubic}|Calorific value=39.4",
        line="#0a5ca8",
    )
    table(s, 15, s.y + 5, "=70<{text}|=44>{qty} {unit}|=36>at {price}p|=30>£{amount}")
    s.pairs(
        110,
        s.y + 6,
        194,
        "Total charges excluding VAT=£{net}|VAT at {rate}% on £{base}=£{vat}|*Total charges including VAT=£{total}",
    )
    s.text(15, s.y + 6, "*How we work out your kWh|Units used x 1.02264 volume correction x calorific value ÷ 3.6", 7.5)


@supplier(
    "Tollgate Merchant Services DAC",
    "en_IE",
    "Block C, Weir Quay|Dublin 2, D02 X285|Ireland",
    "MS{:08}",
    "0",
    """
    #Service|[Visa,Mastercard] Consumer Credit;;0.8900/100;42000.00
    [Visa,Mastercard] Consumer Debit;;0.4500/100;38000.00
    [Visa,Mastercard] Commercial;;1.9500/100;16000.00|[JCB,UnionPay,Diners] Non-EEA;;2.4000/100;3000.00
    #Other|!Authorisation Fee;;0.0250;1400|!Terminal Rental;;17.50;4|!PCI Management Fee;;4.99;1
    """,
    "This amount will be collected by SEPA direct debit on or after {soon}. Please do not send a payment.",
    rows=(4, 9, 6),
    dates="dd-MMM-y",
)
def acquirer(s, b):
    """Like Worldpay."""
    s.setup(
        "arial", 8.5, shade="#4b2a7b", ink="white", zebra="#f1edf7", footer="{seller}, {address_line}. VAT No. {taxid}"
    )
    s.logo(15, 12, "tollgate", "#4b2a7b", 6, "arial")
    yield
    s.text(195, 20, "*Your Merchant Invoice", 15, ">")
    s.text(20, 42, "{buyer}|{hotel}|Germany|VAT No. {buyer_taxid}")
    s.pairs(
        122,
        36,
        195,
        f"Merchant ID=55{{ref}}|Invoice No.={{number}}|Tax Point={{date}}|Period={b.day(-30)} to {b.day(-1)}|"
        f"Billing Currency=EUR",
    )
    turnover = b.figure(sum(row.quantity for row in b.rows if row.section == "Service"))
    s.strip(
        15,
        68,
        180,
        f"Card turnover this period={turnover}|Chargebacks=0.00|*Your charges={{total}}",
        shade="#f1edf7",
        line="#bbbbbb",
    )
    s.text(15, 90, "*Merchant Service Charges", 10)
    rows = lines(b, lambda row: {"sales": str(int(row.quantity / 140) + 1)}, "Service")
    grid(
        s,
        15,
        93,
        "Cards Acquired=62<{text}|Number of Transactions=26>{sales}|Value of Transactions=28>{qty}|"
        "Charge Rate=24>{price}%|Transaction Charges=26>{amount}|VAT Code=14^E",
        rows,
    )
    s.pairs(125, s.y + 5, 180, f"*Sub Total={section_sum(b, 'Service')}")
    s.text(15, s.y + 5, "*Miscellaneous Charges", 10)
    grid(
        s,
        15,
        s.y - 1,
        "Description=88<{text}|Number=28>{qty}|Charge per Item=24>{price}|Charges=26>{amount}|VAT Code=14^R",
        lines(b, section="Other"),
    )
    s.pairs(125, s.y + 5, 180, f"*Sub Total={section_sum(b, 'Other')}")
    s.pairs(115, s.y + 6, 180, "Total Charges={net}|VAT={tax}|*Total to be Debited=€{total}", shade="#f1edf7")
    s.text(15, s.y + 8, "E: exempt financial service. R: reverse charge, the customer accounts for VAT.|{terms}")


@supplier(
    "Pillowpath B.V.",
    "en_IE",
    "Zilverkade 210|1017 ZX Amsterdam|The Netherlands",
    "16204{:05}",
    "0",
    "Reservations;15;3400.00;|Visibility booster;3;210.00;|Payment service charge;1.3;160.00;",
    rows=(2, 3, 1),
)
def commission(s, b):
    """Like Booking.com."""
    s.setup("helvetica", 9, lines="rows columns", pad=1.6)
    s.logo(15, 14, "Pillowpath", "#003580", 12, "arial")
    s.text(195, 16, "{seller}|{address}|VAT: NL861204736B01|Chamber of Commerce: 78120455", 8, ">")
    yield
    s.text(15, 52, "{buyer}|{hotel}|Germany")
    s.pairs(
        112,
        52,
        195,
        f"Accommodation number:={{ref}}|VAT number:={{buyer_taxid}}|Invoice number:={{number}}|Date:={{date}}|"
        f"Period:={b.day(-32)} - {b.day(-3)}",
    )
    s.text(105, 92, "*INVOICE", 15, "^")
    rows = lines(b, lambda row: {"sales": b.figure(cents(row.amount * 100 / Decimal(row.unit)))})
    grid(s, 15, 100, "Description=96<{text}|Room Sales=42>EUR {sales}|Commission=42>EUR {amount}", rows)
    s.pairs(17, s.y + 4, 193, "*Total amount due=EUR {total}", grid="black", step=8)
    s.text(
        15,
        s.y + 6,
        "VAT is subject to the reverse charge regulation.||*Payment is due by {due}||"
        "Please transfer the amount due to the account below and quote INVOICE {number} and ACCOMMODATION NUMBER "
        "{ref} with your payment.||IBAN: {iban}|Account currency: EUR||"
        "Our invoices are based on the date of departure, not the date of arrival.",
        width=180,
    )
