from tests.papers.bills import Supplier
from tests.papers.sheet import LETTER, WIDE
from tests.papers.tables import table, taxes


@Supplier(
    "Halvorsen Meat & Provision Co.",
    "en_US",
    "1200 Stockyard Drive|Lewiston, ME 04240",
    "88{:05}",
    "0",
    """
    BEEF [STRIPLOIN,RIBEYE,TENDERLOIN,BRISKET,SHORT RIB,FLANK,CHUCK ROLL] CHOICE;LB;12.89;48.00
    PORK [LOIN,BELLY,BUTT,CHOP,RIBS,SHANK] FRESH;LB;4.19;60.00
    CHICKEN [BREAST,THIGH,WINGS,WHOLE,TENDERS] NAT;LB;3.47;80.00|LAMB [RACK,LEG,SHOULDER,LOIN] DOM;LB;15.65;24.00
    SAUSAGE [BREAKFAST,ITALIAN,CHORIZO,MAPLE];LB;5.28;30.00|BACON [APPLEWOOD,SLAB,CANADIAN] 14/18;LB;6.72;45.00
    VEAL [CUTLET,BONES,CHOP];LB;9.10;20.00|DUCK [BREAST,LEG];LB;11.35;18.00
    """,
    "All claims must be made on delivery. Returned checks are subject to a $30.00 fee.",
    rows=(8, 34, 12),
    freight="7.50",
    credit=-1,
    minus="({})",
    dates="MM/dd/yy",
    order="FB####",
)
def meats(s, b):
    """A food distributor's landscape form, with catch weights."""
    s.setup(
        "narrow",
        9.5,
        LETTER[::-1],
        shade="black",
        ink="white",
        lines="columns",
        zebra="#ececec",
        pad=0.7,
        by_column=True,
    )
    s.text(12, 17, "*{seller}", 17)
    s.text(12, 23, "{address_line}|Order desk (207) 555-0177")
    yield
    s.strip(168, 11, 99, "{TITLE} NO.={number}|DATE={date}|PAGE={page} of {pages}", shade="#dddddd")
    s.text(12, 36, "*SOLD TO|{buyer}|{hotel}")
    s.text(90, 36, "*SHIP TO|Kitchen receiving dock|{hotel}")
    s.strip(168, 33, 99, "CUSTOMER={account}|CUST. P.O.={order}|ROUTE/STOP=14/06", shade="#dddddd")
    table(
        s,
        12,
        55,
        "ITEM=20<{code}|CASES SHIPPED=20^{packs}|DESCRIPTION=100<{text}|LOT=25<{batch}|NET WEIGHT=24>{qty}|"
        "UM=12^{unit}|UNIT PRICE=24>{price}|EXTENDED PRICE=30>{amount}",
        down_to=150,
    )
    y = s.room(26, 4)
    s.strip(
        137,
        y,
        130,
        "MERCHANDISE={sub}|FUEL SURCHARGE={freight}|SALES TAX={tax}|*"
        + ("TOTAL CREDIT" if b.credit else "PAY THIS AMOUNT")
        + "=${total}",
        shade="#dddddd",
        align=">",
    )
    s.text(12, y + 4, "{terms}||Received by X______________________", 8.5)


@Supplier(
    "Norvale Telecom plc",
    "en_GB",
    "5 Exchange Square|Leeds LS1 4AP",
    "NV{:08}",
    "20",
    """
    #Rental charges|!Fibre leased line 500Mb;;289.00;
    Hosted extensions - [reception,kitchen,offices,spa,bedrooms];;4.25;20
    Mobile plan 07700 900[114,127,133,148,152,169,171,186];;18.00;1
    #Call charges
    Calls to [UK landlines,UK mobiles,Ireland,France,Germany,USA,Spain,service numbers] (minutes);;0.045;900
    #Other charges and credits|Engineer visit;;95.00;|!Loyalty credit;;-15.00;
    """,
    "We will collect your Direct Debit on or just after {due}.",
    rows=(4, 22, 10),
    dates="d MMMM y",
)
def telecom(s, b):
    """A utility's bill: the sums first, the detail after, and a balance brought forward."""
    s.setup(
        "arial",
        9.5,
        ink="#4b2483",
        lines="rows",
        colour="#cccccc",
        footer="|{seller}. Registered office: {address_line}. VAT number {taxid}.",
    )
    s.logo(15, 12, "norvale", "#4b2483", 4, "verdana")
    yield
    s.pairs(125, 16, 195, "Account number=QB{account}|Bill number={number}|Bill date={date}")
    s.text(22, 45, "{buyer}|{hotel}")
    s.text(15, 72, "*Your business bill and VAT invoice", 18, colour="#4b2483")
    s.pairs(
        17,
        84,
        120,
        "Charges before VAT=£{net}|VAT at 20%=£{tax}|*Total for this bill=£{total}|"
        "Unpaid from your last bill=£{previous}|Account balance=£{balance}",
        10.5,
        step=7.5,
        shade="#4b2483",
        ink="white",
    )
    s.box(132, 78, 63, 38, "#f0ebf7", None, 3)
    s.text(136, 86, "*There's nothing you need to do|{terms}||Questions? Call 0808 157 0192", 9, width=55)
    s.y = 122
    if len(b.rows) > 8:
        s.text(15, 130, "Your charges are itemised on the next page.")
        s.new_page()
    s.text(15, s.y + 6, "*Your charges in detail", 13, colour="#4b2483")
    table(
        s,
        15,
        s.y,
        "=105<{text}|Quantity=22>{qty}|Rate=25>£{price}|Cost=28>£{amount}",
        group="{section}",
        subtotal="{section} total",
    )


@Supplier(
    "Saltbush Guestware Pty Ltd",
    "en_AU",
    "18 Foundry Circuit|Dandenong South VIC 3175",
    "INV-{:06}",
    "10",
    """
    Lemon myrtle [shampoo,conditioner,body wash,lotion,hand wash] 30 ml;ctn;84.00;8
    [Dental,Shaving,Vanity,Sewing,Shoe care] kit in recycled card;ctn;61.50;5
    Slippers [waffle,terry,kids];pair;1.35;400|Wall dispenser [black,white,steel];pcs;22.90;20
    Soap bar [20 g,40 g];ctn;72.00;6|Refill [shampoo,conditioner,body wash] 5 L;pcs;44.00;9
    """,
    "EFT to BSB 063-999, account {iban}.",
    rows=(5, 21, 8),
    line_off=(0, 0, 5, 10),
    freight="35",
    credit=1,
    dates="dd/MM/y",
)
def guestware(s, b):
    """Like Zoho Books, with discounts in money."""
    s.setup("verdana", 8, shade="#3c3d3a", ink="white", lines="rows", colour="#bbbbbb", pad=2)
    s.logo(15, 12, "SALTBUSH", "#2c7a6b", 7, "narrow")
    s.text(15, 33, "*{seller}|{address}|ABN {taxid}")
    yield
    s.text(195, 22, "Tax Invoice" if b.kind == "invoice" else "{title}", 22, ">")
    s.text(195, 29, "*# {number}", 9, ">")
    if b.kind == "invoice":
        s.text(195, 39, "Balance Due|*AUD {payable}", 10, ">")
    s.text(15, 63, "Bill To|*{buyer}|{hotel}")
    s.pairs(160, 63, 195, "Date :={date}|Due Date :={due}|P.O.# :={order}", align=">>", step=6)
    table(
        s,
        15,
        84,
        "#=10^{pos}|Item & Description=82<{text}|Qty=20>{qty2}\n{unit}|Rate=21>{price}|Discount=22>{off}|"
        "Amount=25>{amount}",
        under="SKU : SB-{code}",
    )
    s.pairs(
        120,
        s.room(40),
        193,
        "Sub Total={sub}|Shipping charge={freight}|GST ({rate}%)={vat}|*Total=${total}",
        step=7,
        shade="#f0f0ee",
    )
    s.text(15, s.y + 5, "Notes|{terms}")


@Supplier(
    "Greenhaul Waste Recovery DAC",
    "en_IE",
    "Tramore Road Depot|Cork T12 X8N4",
    "PSI{:06}",
    "13.5",
    """
    Lift 1100L [general waste,mixed recycling,cardboard];Lift;16.50;4|Lift 240L [food waste,glass];Lift;8.20;6
    Excess weight;kg;0.19;240|Bin wash;Each;6.00;5;23
    """,
    "Payment to IBAN {iban}.",
    rows=(8, 42, 12),
    deliveries=True,
    dates="d MMMM y",
    order="QB/####",
)
def waste(s, b):
    """Like Dynamics 365 Business Central."""
    s.setup(
        "tahoma", 8, footer="|VAT Registration No. {taxid}     Home Page greenhaul.example     Phone No. 020 912 0455"
    )
    s.text(195, 40, "*{seller}|{address}", 9, ">")
    yield
    s.text(15, 20, "{title} {number}", 18, colour="#1e6b3a")
    s.text(15, 26, "Page {page} / {pages}")
    s.text(15, 40, "*{buyer}|{hotel}|Ireland", 9)
    s.strip(
        14,
        62,
        182,
        "Document Date={date}|Due Date={due}|External Document No.={order}|Order No.=SO{ref}",
        line=None,
        align="<",
    )
    table(
        s,
        14,
        82,
        "No.=14<{code}|Description=52<{text}|Shipment Date=32<{day}|Quantity=17>{qty}|Unit=12<{unit}|"
        "Unit Price Excl. VAT=19>{price}|VAT %=12>{rate}|Line Amount Excl. VAT=24>{amount}",
        figures=1,
    )
    s.pairs(130, s.room(52), 195, "Subtotal={sub}|VAT Amount={tax}|*Total € Incl. VAT={total}")
    s.text(15, s.y + 4, "*VAT Amount Specification")
    taxes(s, 14, s.y - 2, "VAT Identifier=28<VAT{rate}|VAT %=18>{rate}|VAT Base=26>{base}|VAT Amount=26>{vat}")
    s.text(15, s.y + 7, "{terms}")


@Supplier(
    "Staywick Reservations Ltd",
    "en_GB",
    "40 Tanner's Yard|London SE1 3GN",
    "1604{:06}",
    "20",
    """
    Commission, guest [Abara,Brandt,Castell,Doyle,Eklund,Farrow,Gupta,Hale,Ibsen];;54.00;
    Commission, guest [Joyce,Kowal,Lindo,Marsh,Novak,Okafor,Pryce,Quinn,Rossi];;54.00;
    Commission, group [Tilney,Ueda,Vance,Whitlow,Yates,Zeller,Amory,Birch,Crane,Dacre,Ellery,Frost];;186.00;
    !Preferred listing fee;;60.00;
    """,
    "Please transfer the total to {iban} by {due}.",
    rows=(7, 30, 11),
)
def commission(s, b):
    """A landscape spreadsheet with no quantities and no headings."""
    s.setup("serif", 11, WIDE, lines="", pad=0.7)
    s.box(0, 0, 297, 22, "#12355b", None)
    s.text(18, 14, "*{seller}", 17, colour="white")
    s.text(279, 13, "{address_line} · VAT {taxid}", 9, ">", "white")
    yield
    s.text(18, 35, "{buyer}|{hotel}")
    s.text(
        150,
        35,
        "*Commission invoice no. {number}|Issued on {date}|For departures from {start} to {sent}|Property ID {account}",
    )
    table(s, 17, 60, "=50<Ref. 77{code}|=150<{text}|=20>GBP|=42>{amount}")
    y = s.room(26, 3)
    s.rule(190, y, 279)
    s.pairs(190, y + 6, 278, "Net=GBP {net}|Add VAT @ 20%=GBP {tax}|*Now due=GBP {total}")
    s.text(18, y + 18, "{terms}", 10)
