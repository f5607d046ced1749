from tests.papers.fourth.common import converted
from tests.papers.tables import table, taxes
from tests.papers.third.common import supplier


@supplier(
    "Akpınarlı Ev Tekstili San. ve Tic. A.Ş.",
    "tr_TR",
    "Dokumacılar Cad. No: 44|20330 Merkezefendi / Denizli",
    "AKP2026{:09}",
    "0",
    """
    Saten nevresim [135x200,200x220];Adet;14.75;160|Çarşaf [160x260,280x290] 83 tel;Adet;8.4;200
    Yastık kılıfı 80x80;Adet;2.125;400|Bornoz [M,L,XL] 420 gr;Adet;17.9;60|Masa örtüsü 140x140;Adet;6.35;90
    """,
    "Vergi İstisna Muafiyet Sebebi: 301 - 11/1-a Mal ihracatı",
    rows=(5, 9, 7),
    order="SP-#####",
    currency="EUR",
)
def linen(s, b):
    """Like the tax office's e-Arşiv sheet: each sum in euros, and again in lira."""
    s.setup("arial", 8, lines="rows columns", figures=0.5)
    s.rule(12, 13, 88, weight=1.5)
    s.text(12, 18, "{seller}|{address}|Vergi Dairesi: Gökpınar|VKN: {taxid}")
    s.qr(170, 12, 27)
    yield
    s.text(112, 30, "*e-Arşiv Fatura", 11, "^")
    s.rule(12, 45, 88, weight=1.5)
    s.text(12, 50, "*SAYIN|{buyer}|{hotel}|Almanya|VKN: 2222222222")
    facts = "Özelleştirme No:=TR1.2|Senaryo:=EARSIVFATURA|Fatura Tipi:=ISTISNA|Fatura No:={number}|"
    facts += "Fatura Tarihi:={date}|Sipariş No:={order}|İrsaliye Tarihi:={sent}"
    s.pairs(132, 46, 162, facts, align="<<")
    s.text(12, 80, "ETTN: 5b{ref}-3c7a-4d10-9a42-77c0e1{ref}")
    columns = "Sıra No=10^{pos}|Mal Hizmet=52<{text}|Miktar=19>{qty} {unit}|Birim Fiyat=21>{price} EUR|"
    columns += "İskonto Oranı=16>%0|KDV Oranı=15>%{rate2}|KDV Tutarı=22>{vat} EUR|Mal Hizmet Tutarı=31>{amount} EUR"
    table(s, 12, 85, columns)
    lira = converted(b, "51.2740")
    totals = "Mal Hizmet Toplam Tutarı={sub} EUR|Toplam İskonto=0,00 EUR|Hesaplanan KDV(%0)={tax} EUR|"
    totals += "Vergiler Dahil Toplam Tutar={total} EUR|*Ödenecek Tutar={payable} EUR|"
    totals += f"Mal Hizmet Toplam Tutarı(TL)={lira} TL|Vergiler Dahil Toplam Tutar(TL)={lira} TL"
    s.pairs(116, s.room(65), 196, totals, grid="black", step=5.4)
    s.box(12, s.y + 2, 186, 17)
    s.text(15, s.y + 8, "{terms}|Döviz Kuru: 51,2740 TL|Ödeme EUR hesabımıza: {iban}")


@supplier(
    "ООО «Бюро переводов Словолад»",
    "ru_RU",
    "236022, г. Калининград|ул. Липовая, д. 16, оф. 3",
    "{}",
    "0",
    """
    Перевод [меню,сайта,буклета,правил проживания] с немецкого языка, 1800 знаков;стр;950.00;40
    Редактура носителем языка;стр;420.00;30|Верстка макета А4;ч;1800.00;9|Озвучивание аудиогида;мин;1250.00;25
    """,
    "Оплатить не позднее {due}",
    rows=(3, 7, 4),
)
def translator(s, b):
    """Like 1C: the bank's box comes first, and the number and date stand in a sentence."""
    s.setup("arial", 8.5, lines="rows columns")
    for x, y, width, height in ((14, 14, 182, 30), (14, 14, 182, 13), (112, 14, 17, 30)):
        s.box(x, y, width, height)
    s.text(16, 19, "АО «Янтарьпромбанк» г. Калининград|Банк получателя")
    s.text(16, 32, "ИНН {taxid}    КПП 390601001|{seller}|Получатель")
    s.pairs(114, 19, 131, "БИК=042748000|Сч. №=30101810400000000700", align="<<")
    s.pairs(114, 32, 131, "Сч. №=407028109000{iban}", align="<<")
    yield
    s.text(14, 56, "*{title} № {number} от {date}", 14)
    s.rule(14, 60, 196, weight=1.5)
    parties = (
        (67, "Поставщик|(Исполнитель):", "*{seller}, ИНН {taxid}, {address_line}"),
        (79, "Покупатель|(Заказчик):", "*{buyer}, {hotel_line}, Германия"),
        (91, "Основание:", "*Договор № {account} от 12.01.2026"),
    )
    for y, label, party in parties:
        s.text(14, y, label)
        s.text(42, y, party, width=152)
    columns = "№=9^{pos}|Товары (работы, услуги)=92<{text}|Кол-во=17>{qty}|Ед.=13<{unit}|Цена=24>{price}|"
    table(s, 14, 97, columns + "Сумма=27>{amount}")
    s.pairs(165, s.room(55), 195, "*Итого:={sub}|*Без налога (НДС)=-|*Всего к оплате:={payable}", align=">>")
    s.text(14, s.y + 2, "Всего наименований {count}, на сумму {payable} руб.|{terms}")
    s.rule(14, s.y + 1, 196, weight=1.5)
    s.text(14, s.y + 11, "Руководитель ______________ Ветлугина А. Р.        Бухгалтер ______________ Осокин Д. М.")


@supplier(
    "Papirex Odrzański Sp. z o.o.",
    "pl_PL",
    "ul. Introligatorska 12|59-900 Zgorzelec",
    "{}/MAG/2026",
    "0",
    """
    Papier ksero [A4,A3] 80 g, 500 ark.;ryza;4.35;60|Toner [czarny,żółty,błękitny] TK-52;szt.;58.00;4
    Segregator A4/75;szt.;1.68;40|Koperta DL z okienkiem, 1000 szt.;op.;21.40;3|Rolka termiczna 80x80;szt.;0.94;100
    Długopis z nadrukiem;szt.;0.31;500|Etui na kartę hotelową;szt.;0.07;900
    """,
    "Wewnątrzwspólnotowa dostawa towarów. Przelew do {due} na rachunek {iban}.",
    rows=(6, 10, 8),
    order="ZK ###/2026",
    currency="EUR",
)
def stationery(s, b, parties=("Sprzedawca", "Nabywca"), sold="Data zakończenia dostawy", columns=""):
    """Like Subiekt GT: dates under grey bars, the title in mid-page, and quantities with three decimals."""
    s.setup("arial", 8, lines="rows columns", shade="#dddddd", figures=0.5)
    s.text(14, 16, "*{seller}|{address_line}")
    yield
    for y, cell in ((11, "Miejsce wystawienia:=Zgorzelec"), (23, sold + ":={sent}"), (35, "Data wystawienia:={date}")):
        s.strip(140, y, 56, cell, line=None, shade="#dddddd")
    blocks = ("*{seller}|{address}|NIP: PL{taxid}", "*{buyer}|{hotel}, Niemcy|NIP: {buyer_taxid}")
    for x, label, block in zip((14, 108), parties, blocks, strict=True):
        s.box(x, 52, 88, 5, "#dddddd", None)
        s.text(x + 44, 55.6, f"*{label}:", align="^")
        s.text(x + 1, 62, block)
    s.text(105, 86, "*{title} {number} oryginał", 13, "^")
    s.text(105, 92, "Zamówienie: {order}", align="^")
    priced = "Lp=8>{pos}|Nazwa=60<{text}|Ilość=18>{qty3}|j.m.=11^{unit}|Cena netto=17>{price}|VAT [%]=11>{rate}|"
    table(s, 14, 97, columns or priced + "Wartość netto=21>{amount}|VAT=15>{vat}|Wartość brutto=21>{gross}")
    if not columns:
        sums = "według stawki VAT=34<WDT {rate}%|wartość netto=24>{base}|kwota VAT=22>{vat}|wartość brutto=24>{gross}"
        taxes(s, 92, s.y + 4, sums)
        s.pairs(112, s.y + 8, 194, "*Razem do zapłaty:={payable} EUR", 11, shade="#dddddd")
        s.text(110, s.y, f"Kurs 4,2615; równowartość {converted(b, '4.2615')} PLN")
    s.text(14, s.y + 8, "{terms}", width=180)
    s.strip(14, s.y + 10, 182, "Wystawił(a):=Halina Drozd|Odebrał(a):=", shade="#dddddd")
