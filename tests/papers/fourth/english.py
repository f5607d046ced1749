from tests.papers.fourth.common import add_columns, by_day, converted, german_vat_number
from tests.papers.sheet import LETTER
from tests.papers.tables import table, taxes
from tests.papers.third.common import supplier


@supplier(
    "Rotaleaf, Inc.",
    "en_US",
    "610 Tansy Street, Suite 40|Oakland, California 94607|United States",
    "7C41E9BA-{:04}",
    "0",
    """
    !Unused time on Rota Starter;;-31.40;|!Remaining time on Rota Business;;88.15;
    !Rota Business (per seat);;7.50;48|SMS shift alerts;;0.04;900|Time clock kiosk;;19.00;3|Payroll export;;29.00;1
    """,
    "Tax to be paid on reverse charge basis.",
    rows=(1, 3, 2),
    dates="MMMM d, y",
)
def software(s, b):
    """Like Stripe: the sum comes first, and a change of plan gives lines without a price."""
    s.setup("helvetica", 9, LETTER, pad=2, footer="{number} · ${payable} USD due {due}")
    s.logo(148, 12, "rotaleaf", "#3d4eac", 5, "arial")
    yield
    s.text(12, 21, "*{title}", 18)
    s.pairs(12, 31, 40, "*Invoice number={number}|Date of issue={date}|Date due={due}", align="<<")
    s.text(12, 53, "*{seller}|{address}|billing@rotaleaf.example")
    s.text(90, 53, "*Bill to|{buyer}|{hotel}|Germany|DE VAT {buyer_taxid}")
    s.text(12, 88, "*${payable} USD due {due}", 14)
    s.text(12, 95, "*Pay online", colour="#635bff")
    spans = {False: f"{b.day(-12, 'MMM d')} – {b.day(0, 'MMM d, y')}"}
    spans[True] = f"{b.day(0, 'MMM d')} – {b.day(30, 'MMM d, y')}"
    add_columns(b, lambda row, i: {"span": spans[row.quantity is not None]})
    columns = "Description=118<{text}|Qty=18>{qty}|Unit price=28>${price}|Amount=30>${amount}"
    table(s, 11, 104, columns, under="{span}")
    s.pairs(115, s.room(30), 204, "Subtotal=${sub}|Total=${total}|*Amount due=${payable} USD")
    s.text(12, s.y + 8, "{terms}", 8)


@supplier(
    "Innspan Distribution Ltd",
    "en_GB",
    "3 Cordwainer Yard|Leeds LS1 4QP|United Kingdom",
    "INUK{:06}",
    "0",
    """
    !Channel Manager, 51-100 rooms;;129.00;1|Booking Engine transaction fee;;0.85;260|GDS reservation fee;;9.20;24
    Rate Shopper, 10 competitors;;49.00;1|Metasearch clicks;;0.312;700|PMS connection;;25.00;1
    """,
    "Outside the scope of UK VAT. The customer accounts for VAT under the reverse charge.",
    rows=(3, 5, 2),
    dates="d-MMM-y",
    currency="EUR",
    credit=1,
)
def channels(
    s,
    b,
    box="TOTAL",
    facts="Terms=Net 30|Due Date={due}|PO #={order}|Property ID={account}|Currency=EUR",
    columns="Quantity=19^{qty}|Item=69<{text}|Start Date=25<{start}|End Date=25<{date}|Rate=20>{price}|"
    "Amount=24>€{amount}",
    totals="Subtotal=€{sub}|Tax Total (0%)=€{tax}|*Total=€{total}",
):
    """Like NetSuite: an unlabelled number and date, the quantity first, and a remittance slip."""
    s.setup("arial", 8.5, shade="#e3e3e3", lines="", pad=2)
    s.logo(14, 12, "innspan", "#0b5d7a", 4, "verdana")
    s.text(14, 32, "{seller}|{address}|VAT Reg. {taxid}")
    yield
    s.text(196, 22, "{title}", 24, ">")
    s.text(196, 31, "#{number}", 14, ">")
    s.text(196, 37, "{date}", align=">")
    s.text(14, 60, "*Bill To|{buyer}|{hotel}|Germany|{buyer_taxid}")
    s.box(120, 55, 76, 29, "#e3e3e3", None)
    s.text(123, 62, f"*{box}", 12)
    s.text(193, 74, "€{payable}", 24, ">")
    s.strip(14, 90, 182, facts, line=None, shade="#e3e3e3", align="<")
    table(s, 14, 106, columns)
    s.pairs(135, s.room(30), 194, totals, shade="#e3e3e3", step=6)
    s.text(14, s.y + 5, "{terms}", width=180)
    if b.kind == "invoice":
        s.rule(8, s.at_foot(232), 202, "#888888")
        s.text(14, 240, "*Remittance Slip|Pay to {seller}|IBAN {iban}")
        s.pairs(125, 240, 196, "Customer={account}|Invoice #={number}|Amount Due=€{payable}|Amount Paid=__________")


@supplier(
    "Larkhall Executive Cars Ltd",
    "en_GB",
    "Arch 212, Fennel Street|London SE1 0RB",
    "{}",
    "20",
    """
    Heathrow T[2,3,5] to ExCeL E16;;88.00;|ExCeL E16 to [W1,SW7,EC2,N1];;41.00;|City Airport to Olympia W14;;57.00;
    [SE1,WC2,NW1] to Gatwick North;;96.00;|Wait and return, Paddington W2;;34.00;
    """,
    "Journey queries must reach us within 14 days. Payment by {due}, please.",
    rows=(6, 34, 10),
    dates="dd/MM/yy",
    deliveries=True,
    surcharge="7.5",
)
def taxi(s, b):
    """Like Autocab: the sums stand above the journeys, whose fares are split into parts."""
    s.setup("tahoma", 8, by_column=True, footer="{seller} - VAT No. {taxid} - IBAN {iban}")
    s.text(105, 18, "*{seller}", 16, "^")
    s.text(105, 24, "{address_line} - Bookings 020 7946 0412", align="^")
    yield
    s.text(15, 40, "*ACCOUNT {TITLE}", 12)
    s.text(15, 48, "{buyer}|Sales Department|{hotel}|GERMANY")
    s.pairs(125, 40, 194, "Acc No={account}|Inv No={number}|Tax Point={date}|Period={start} - {date}|Jobs={count}")
    totals = "Journeys={sub}|Admin Charge 7.5%={freight}|Nett={net}|VAT @ {rate2}%={vat}|*Total Due GBP={payable}"
    s.pairs(125, 68, 194, totals, grid="black", step=5.4)

    def job(row, i):
        wait = (row.code + i) % 3 * 3
        fare = {"fare": b.figure(row.amount - wait), "wait": f"{wait}.00", "who": ("Ms Oertel", "Mr Brack")[i % 2]}
        return fare | {"job": str(b.serial * 211 + i * 37), "at": f"{7 + row.code % 14:02}:{row.code % 12 * 5:02}"}

    add_columns(b, job)
    columns = "Job=17<{job}|Date / Time=27<{day} {at}|Passenger=22<{who}|Journey=60<{text}|Fare=18>{fare}|"
    table(s, 15, 98, columns + "Waiting=18>{wait}|Cost=19>{amount}", zebra="#f0f0f0")
    s.text(15, s.room(10), "{terms}")


@supplier(
    "Tierlan Farm Meats Ltd",
    "en_IE",
    "Abbey Road Food Park|Clonmel, Co. Tipperary|Ireland",
    "{:05}",
    "0",
    """
    Beef [Striploin,Ribeye,Fillet,Rump] 28 day;kg;27.80;24.00|Lamb [Rack,Shoulder,Leg] trimmed;kg;18.45;16.00
    Back Rashers 2.27kg pack;kg;8.90;20.00|Sausages 8s, 80% pork;kg;6.35;18.00|Black Pudding 1kg;kg;5.70;9.00
    """,
    "Intra-Community supply, zero rated. Goods remain ours until paid for.",
    rows=(7, 44, 9),
    deliveries=True,
    freight="48",
    credit=1,
)
def butcher(
    s,
    b,
    facts="{title} No={number}|Invoice/Tax Date={date}|Cust. Order No={order}|Account No={account}",
    columns="Pieces=15>{packs}|Details=73<{text}|Weight Kg=21>{qty}|Unit Price=20>{price}|Net Amt=22>{amount}|"
    "VAT %=15>{rate2}|VAT=15>{vat}",
    totals="Total Net Amount={sub}|Carriage Net={freight}|Total Tax Amount={tax}|*{title} Total €={total}",
):
    """Like Sage 50: the first figure is pieces, but the weight is charged, and a line ends in its tax."""
    s.setup("tahoma", 8.5, lines="head", footer="IBAN {iban}")
    s.text(15, 18, "*{seller}|{address}|VAT Reg No: {taxid}")
    yield
    s.text(140, 20, "*{title}", 13)
    s.text(195, 14, "Page {page}", align=">")
    s.box(15, 44, 88, 30)
    s.text(19, 51, "{buyer}|{hotel}|Germany|VAT Reg No: {buyer_taxid}")
    s.pairs(124, 48, 193, facts, grid="black", step=7)
    table(s, 14, 82, columns, group="Docket {note} of {day}", under="Batch {batch}")
    y = s.at_foot(232)
    s.box(15, y, 88, 28)
    s.text(18, y + 5, "*Deliver To:|Kitchen, {hotel_line}|{terms}", 8, width=82)
    s.pairs(124, y + 4.5, 193, totals, grid="black", step=7)


@supplier(
    "Burren Mist Guest Care Ltd",
    "en_IE",
    "Unit 9, Quinlan Park|Ennis, Co. Clare|Ireland",
    "2260{:04}",
    "19",
    """
    [Shampoo,Conditioner,Body Wash,Lotion] 30 ml, carton of 250;CTN;61.25;9|Soap 20 g, pleat wrap x 400;CTN;54.00;6
    [Dental,Shaving,Sewing,Vanity] kit in a recycled card box, printed with the hotel's crest;BOX;38.40;8
    Refill 5 L, Sea Kelp;EA;24.90;16|Wall bracket, 2 x 300 ml;EA;17.35;30
    """,
    "Shipped from our Kassel warehouse. German VAT is charged.",
    rows=(5, 11, 7),
    dates="dd.MM.yy",
    line_off=("0", "5", "12.5"),
    discount="3",
    freight="22.50",
)
def amenities(s, b, kind="Document", terms="Payment Terms=Net 30|Due Date={due}"):
    """Like SAP Business One: labels above their values, and the currency before each figure."""
    s.setup("arial", 8, colour="#d9a400", footer="{seller}, {address_line}|IBAN {iban}")
    s.logo(14, 12, "Burren Mist", "#48705f", 7)
    s.text(14, 44, "{seller}, Ennis, Ireland", 6.5)
    yield
    s.text(14, 51, "*{buyer}|{hotel}|GERMANY", 9)
    s.text(108, 17, "Original", 9)
    s.text(196, 17, "*{TITLE}", 13, ">")
    top = f"*{kind} Number={{number}}|*{kind} Date={{date}}|Page={{page}}/{{pages}}"
    s.strip(106, 22, 90, top, line=None, align="<", ink="#666666")
    s.strip(
        106, 35, 90, "Customer No.={account}|Your VAT No.={buyer_taxid}|Your Reference={order}", line=None, align="<"
    )
    s.text(107.5, 56, f"Our German VAT No. {german_vat_number(b)}|Based On Sales Order {{ref}}")
    columns = "=9<{pos}|Description=70<{text}|Quantity=17>{qty}|UoM=13<{unit}|Price=22>EUR {price}|"
    table(
        s, 14, 78, columns + "Disc. %=16>{percent2}|Tax %=13>{rate2}|Total=23>EUR {amount}", under="Item Code: {code}"
    )
    y = s.room(45)
    taxes(s, 14, y - 3, "Tax %=18>{rate2}|Base Amount=28>{base}|Tax=22>{vat}")
    s.pairs(15, s.y + 6, 50, terms, align="<<")
    totals = "Order Subtotal:=EUR {sub}|Discount 3.00 %:=EUR -{discount}|Freight:=EUR {freight}|"
    totals += "Total Before Tax:=EUR {net}|Total Tax Amount:=EUR {tax}|*Total Amount:=EUR {total}"
    s.pairs(125, y, 195, totals, shade="#f6e7b4")
    s.text(15, s.y + 6, "{terms}")


@supplier(
    "Quiet Heron Music Licensing LLC",
    "en_US",
    "1408 Sycamore Row|Nashville, TN 37203 US",
    "{}",
    "0",
    """
    Background music license, [lobby,restaurant,spa,bar] zone, 12 months;;348.00;1
    On-hold music, per phone line;;42.00;4|Curated playlist, 8 hours;;95.00;3
    """,
    "Covers the direct-licensed catalog only. Wire to account {iban}.",
    rows=(3, 6, 2),
    prepaid="25",
)
def music(
    s,
    b,
    party="BILL TO",
    facts="INVOICE #={number}|DATE={date}|DUE DATE={due}|TERMS=Net 30",
    totals="SUBTOTAL={sub}|TAX={tax}|TOTAL={total}|DEPOSIT={prepaid}",
    last="BALANCE DUE=${payable}",
):
    """Like QuickBooks Online: a deposit without a minus, and the note beside the sums."""
    s.setup("helvetica", 9, LETTER, shade="#dce9f1", ink="#4f90bb", lines="", pad=1.8)
    s.text(16, 18, "*{seller}|{address}|+1 615 555 0142")
    s.logo(144, 13, "Quiet Heron", "#4f90bb", 3)
    yield
    s.text(16, 50, "{TITLE}", 20, colour="#4f90bb")
    s.text(16, 61, f"*{party}|{{buyer}}|{{hotel}}|Germany")
    s.pairs(168, 61, 171, facts, align="><")
    s.rule(14, 83, 202, "#4f90bb")
    columns = "DATE=24<{date}|ACTIVITY=26<Licensing|DESCRIPTION=78<{text}|QTY=14>{qty}|RATE=22>{price}|"
    table(s, 14, 89, columns + "AMOUNT=24>{amount}")
    y = s.room(40)
    s.text(16, y, "{terms}", 8, width=80)
    s.pairs(118, y, 201, totals)
    s.pairs(118, s.y + 3, 201, "*" + last, 14)


@supplier(
    "Corrib Hospitality Staffing Ltd",
    "en_IE",
    "22 Merchants Walk|Galway H91 T2C4|Ireland",
    "SI-{:06}",
    "0",
    """
    #Niamh Tolland, Chef de Partie|!Basic Hours;Hours;34.60;39.00|Overtime x1.5;Hours;51.90;6.00
    #Oskar Vennick, Night Porter|!Night Rate;Hours;27.15;40.00|Sunday Premium;Hours;36.20;8.00
    #Ilka Marrow, Waiter|!Day Rate;Hours;24.80;38.00|Bank Holiday;Hours;49.60;8.00
    """,
    "Reverse charge: the recipient accounts for VAT.",
    rows=(1, 3, 2),
    dates="dd MMM y",
)
def staffing(s, b):
    """Like Bullhorn's back office: a block and a sum for each worker, and a factor who is paid instead."""
    s.setup("verdana", 8, shade="#33415c", ink="white", footer="{seller}, {address_line}. VAT {taxid}")
    s.logo(140, 12, "CORRIB", "#33415c", 6, "verdana")
    yield
    s.text(15, 22, "*Sales {title}", 16)
    s.text(15, 40, "*Client|{buyer}|{hotel}|Germany|VAT {buyer_taxid}")
    facts = "Client Ref={account}|Week Ending={sent}|Invoice Ref={number}|Raised On={date}|Purchase Order={order}"
    s.pairs(125, 40, 195, facts)
    add_columns(b, lambda row, i: {"sheet": f"TS{b.serial * 9 + len(row.section)}"})
    columns = "Timesheet=25<{sheet}|W/E=27<{sent}|Rate Name=50<{text}|Units=24>{qty}|Charge Rate=28>{price}|"
    table(s, 14, 72, columns + "Net=28>{amount}", group="{section}", subtotal="Worker total")
    s.strip(75, s.room(55), 121, "Net=€{net}|VAT=€{tax}|*Gross=€{total}", shade="#e6e9ef")
    s.box(14, s.y + 8, 182, 23)
    notice = "*Notice of assignment|This debt has been sold to Ardmeen Commercial Finance DAC. Only payment to them "
    s.text(17, s.y + 14, notice + "settles it.|IBAN {iban}, by {due}.|{terms}")


@supplier(
    "Pressgate International News Ltd",
    "en_GB",
    "5 Inkerman Way|Hounslow TW4 6JD",
    "W{:05}",
    "0",
    """
    The [Morning Courier,Daily Ledger,City Herald,Sporting Post];;2.85;42|Financial Observer 24h;;3.90;28
    [Le Relais,Il Mattiniere,De Ochtendbode] print on demand;;4.20;14|!Unsold copies returned;;1.40;-12
    """,
    "Export, zero rated. Each invoice is collected separately by Direct Debit.",
    rows=(5, 8, 6),
    minus="{}CR",
    freight="14.75",
)
def newspapers(s, b):
    """Like a news wholesaler's line printer: copies by day, CR for a minus, and an account balance."""
    s.setup("courier", 8.5, lines="dashes", pad=0.6)
    s.text(12, 16, "*{seller}|{address}|VAT REG {taxid}")
    yield
    s.text(128, 16, "*WEEKLY {TITLE}|DOC NO    {number}|DOC DATE  {date}|W/E       {sent}|BOX NO    {account}")
    s.text(24, 44, "{buyer}|{hotel}|GERMANY")
    by_day(b, 7)
    days = "".join(f"{day}=8>{{d{i}}}|" for i, day in enumerate(("MO", "TU", "WE", "TH", "FR", "SA", "SU")))
    table(s, 11, 64, f"TITLE=76<{{text}}|{days}TOT=14>{{qty}}|COST=17>{{price}}|VALUE=22>{{amount}}")
    totals = "GOODS={sub}|CARRIAGE={freight}|VAT={tax}|*THIS INVOICE GBP={payable}"
    s.pairs(125, s.room(55), 195, totals)
    s.text(12, s.y + 6, "FOR INFORMATION")
    s.strip(12, s.y, 135, "B/FWD={previous}|THIS WEEK={payable}|ACCOUNT BALANCE={balance}", line=None, align="<")
    s.text(12, s.y + 7, f"{{terms}}|This invoice is about EUR {converted(b, '1.17')} at 1.17.")
