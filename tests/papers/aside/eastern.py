from tests.papers.bills import Supplier
from tests.papers.places import chinese_capitals
from tests.papers.tables import table, taxes


@Supplier(
    "Bereketli Ova Gıda Pazarlama A.Ş.",
    "tr_TR",
    "Toptancı Hali No: 114|Kumluca / Antalya",
    "BOG2026{:09}",
    "20",
    """
    [Domates,Salatalık,Biber,Patlıcan,Kabak,Soğan,Patates,Havuç,Limon,Portakal,Elma,Karpuz];KG;38.50;90.0;1
    Peynir [beyaz,kaşar,tulum,lor];KG;312.00;20.0;1|Zeytin [siyah,yeşil,çizik];KG;186.00;25.0;1
    [Pirinç,Bulgur,Un,Mercimek,Nohut] 25 kg;Çuval;1240.00;4;1
    Meyve suyu [vişne,şeftali,kayısı,elma];Koli;428.00;12;10|Streç film [30 cm,45 cm];Adet;215.00;10
    Kürdan;Kutu;34.00;20
    """,
    "Vade: {due}. Hesap: {iban}",
    rows=(8, 31, 12),
    discount="5",
    dates="dd/MM/y",
    order="MT-#####",
)
def a13(s, b):
    s.setup("georgia", 8, lines="rows", colour="#999999", shade="#f3e3c3", pad=1.4)
    s.logo(14, 10, "Bereketli Ova", "#a5651a", 8)
    s.text(14, 31, "*{seller}|{address_line}|Kumluca V.D. - {taxid}")
    yield
    s.text(196, 18, "*e-Fatura", 15, ">")
    s.pairs(
        128,
        27,
        196,
        "Belge No={number}|Düzenleme Tarihi={date}|Düzenleme Saati=09:42|Sipariş Numarası={order}|İrsaliye No=IRS{ref}",
    )
    s.text(14, 51, "ALICI|*{buyer}|{hotel_line}|Vergi No: {buyer_taxid}")
    table(
        s,
        14,
        70,
        "Stok Kodu=22<{code}|Cinsi=68<{text}|KDV=13>%{rate}|Miktarı=20>{qty}|Birimi=15<{unit}|Fiyatı=20>{price}|"
        "Tutarı=24>{amount}",
        carry="Nakli Yekûn",
    )
    y = s.room(42)
    taxes(s, 14, y, "Oran=16<%{rate}|Matrah=28>{base}|KDV=24>{vat}")
    s.pairs(
        128,
        y + 4,
        195,
        "Toplam={sub} TL|İskonto (%5)={discount} TL|Ara Toplam={net} TL|Toplam KDV={tax} TL|*Genel Toplam={total} TL",
        9,
        shade="#f3e3c3",
    )
    s.text(14, y + 36, "{terms}")


@Supplier(
    'ООО "ТеплоКонтур-Юг"',
    "ru_RU",
    "354003, г. Сочи, пер. Котельный, д. 9",
    "{}",
    "22",
    """
    !Техническое обслуживание индивидуального теплового пункта и системы горячего водоснабжения;мес;38500.00;1
    Замена [смесителя,сифона,шарового крана,гибкой подводки];шт;1450.00;9|Прочистка канализации;м;380.00;40
    Аварийный выезд слесаря в ночное время;ч;2600.00;5.5|Промывка теплообменника;шт;12400.00;2
    """,
    "Вышеперечисленные услуги выполнены полностью и в срок. Заказчик претензий по объему, качеству и срокам "
    "оказания услуг не имеет.",
    rows=(4, 7, 3),
    order="ИС-##/26",
)
def a14(s, b):
    s.setup("serif", 10.5, lines="rows columns", shade="#f2f2f2", figures=0.5)
    yield
    s.text(105, 22, "*Счет-акт № {number} от {date}", 15, "^")
    s.text(105, 28, "на оплату оказанных услуг по заявке № {order}", align="^")
    s.text(
        18,
        40,
        "Заказчик: {buyer}, ИНН {buyer_taxid}, {hotel}||"
        "Исполнитель: {seller}, ИНН {taxid}, {address}, р/с 407028109000{iban}, БИК 040349998",
        width=176,
    )
    table(
        s,
        18,
        s.y + 4,
        "№=9^{pos}|Наименование работ, услуг=83<{text}|Ед. изм.=14^{unit}|Кол-во=17>{qty}|Цена, руб.=25>{price}|"
        "Сумма, руб.=28>{amount}",
    )
    s.pairs(162, s.room(60), 193, "Итого без НДС:={net}|НДС 22%:={tax}|*Всего с НДС к оплате:={total}", align=">>")
    s.text(18, s.y + 4, "Всего оказано услуг {count}, на сумму {total} руб.||{terms}", width=176)
    y = s.y + 10
    s.text(18, y, "*ИСПОЛНИТЕЛЬ||______________ Реутов А. С.")
    s.text(115, y, "*ЗАКАЗЧИК||______________")


@Supplier(
    "苏州云锦布草洗涤服务有限公司",
    "zh_CN",
    "苏州市吴中区澄波路39号",
    "2632700000118{:07}",
    "6",
    """
    *生活服务*[床单,被套,枕套,浴巾,面巾,台布]洗涤费;件;1.8868;4200|*生活服务*员工制服干洗费;套;14.1509;160
    !*生活服务*洗涤费折扣;;-188.68;
    """,
    rows=(3, 7, 5),
    marks=".",
    tax_by_line=True,
    order="AT-26####",
)
def a15(s, b):
    ink = "#7d3020"
    s.setup("chinese", 9, lines="", ink=ink, pad=0.9, by_column=True)
    yield
    s.qr(12, 12, 21)
    s.text(102, 22, "电子发票（普通发票）", 19, "^", ink)
    s.rule(66, 26, 138, ink, 1.4)
    s.pairs(143, 19, 159, "发票号码:={number}|开票日期:={date}", 8.5, align="<<", step=7)
    for y, label, party in (
        (38, "购买方|信息", "名称:{buyer}|纳税人识别号:{buyer_taxid}"),
        (54, "销售方|信息", "名称:{seller}|纳税人识别号:{taxid}"),
    ):
        s.box(10, y, 190, 16, line=ink)
        s.box(10, y, 20, 16, line=ink)
        s.text(20, y + 7, label, align="^", colour=ink)
        s.text(34, y + 7, party)
    s.box(10, 70, 190, 66, line=ink)
    table(
        s,
        11,
        71,
        "项目名称=64<{text}|单 位=14^{unit}|数 量=20>{qty}|单 价=22>{price}|金 额=25>{amount}|"
        "税率/征收率=23^{rate}%|税 额=20>{vat}",
    )
    s.text(30, 133, "合    计", colour=ink)
    s.pairs(155, 133, 198, "¥{net}=¥{tax}", align=">>")
    s.box(10, 136, 190, 10, line=ink)
    s.text(14, 142.5, "价税合计（大写）    " + chinese_capitals(b.total))
    s.text(150, 142.5, "（小写）¥{total}")
    s.box(10, 146, 190, 18, line=ink)
    s.text(14, 153, "备注：{address}|客户订单：{order}")
    s.text(20, 172, "开票人：顾清和")


@Supplier(
    "Pomorska Agencja Kadr Hotelowych Sp. j.",
    "pl_PL",
    "al. Bursztynowa 120/4|80-288 Gdańsk",
    "{}/UP/26",
    "23",
    """
    Usługa [pokojowej,kelnera,pomocy kuchennej,recepcjonisty,barmana];godz.;47.50;24.0
    Dodatek za pracę w porze nocnej oraz w dni ustawowo wolne od pracy;godz.;9.80;16.0
    Dojazd pracowników;km;1.15;120;8
    """,
    "Przelew na rachunek {iban}",
    rows=(6, 36, 9),
    deliveries=True,
    tax_by_line=True,
    dates="dd.MM.y",
    order="HR/####",
)
def a16(s, b):
    s.setup("tahoma", 8, lines="rows columns", colour="#aaaaaa", shade="#f1f1f1", pad=1.3)
    s.logo(14, 12, "kadra24", "#b0184c", 4, "verdana")
    yield
    s.text(115, 17, "*Faktura numer {number}", 11)
    s.text(
        115,
        24,
        "Data wystawienia: Gdańsk, {date}|Data sprzedaży: {sent}|Termin płatności: {due}|Nr zamówienia: {order}",
    )
    s.text(14, 50, "*Nabywca|{buyer}|{hotel}|NIP {buyer_taxid}", 9)
    s.text(115, 50, "*Sprzedawca|{seller}|{address}|NIP {taxid}", 9)
    table(
        s,
        14,
        76,
        "LP=9>{pos}|Nazwa towaru / usługi=66<{text}, {day}|Ilość=20>{qty} {unit}|Cena netto=17>{price}|"
        "VAT %=11>{rate}|Wartość netto=20>{amount}|Wartość VAT=19>{vat}|Wartość brutto=20>{gross}",
    )
    taxes(s, 110, s.room(52, 3), "W tym=27>{rate}%|netto=20>{base}|VAT=19>{vat}|brutto=20>{gross}")
    s.pairs(160, s.y + 8, 195, "Wartość netto={net} PLN|Wartość VAT={tax} PLN|*Do zapłaty={total} PLN", 9, align=">>")
    s.text(14, s.y + 5, "{terms}")
