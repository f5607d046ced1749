from decimal import Decimal

from tests.papers.goods import cents
from tests.papers.places import chinese_capitals
from tests.papers.tables import table
from tests.papers.third.common import supplier


def russian_words(number):
    """A whole number below a million."""
    hundreds = ",сто,двести,триста,четыреста,пятьсот,шестьсот,семьсот,восемьсот,девятьсот"
    tens = ",,двадцать,тридцать,сорок,пятьдесят,шестьдесят,семьдесят,восемьдесят,девяносто"
    ones = (
        ",один,два,три,четыре,пять,шесть,семь,восемь,девять,десять,одиннадцать,двенадцать,тринадцать,"
        "четырнадцать,пятнадцать,шестнадцать,семнадцать,восемнадцать,девятнадцать"
    )
    words = []
    for part, nouns in zip(
        divmod(number, 1000), (("тысяча", "тысячи", "тысяч"), ("рубль", "рубля", "рублей")), strict=True
    ):
        last, thousands = part % 100 if part % 100 < 20 else part % 10, nouns[0] == "тысяча"
        one = ("одна", "две")[last - 1] if thousands and last in (1, 2) else ones.split(",")[last]
        if part or not thousands:
            words += [hundreds.split(",")[part // 100], tens.split(",")[part % 100 // 10], one]
            words.append(nouns[0 if last == 1 else 1 if 2 <= last <= 4 else 2])
    return " ".join(filter(None, words)).capitalize()


@supplier(
    "Denizkoza Havlu Dokuma Ltd. Şti.",
    "tr_TR",
    "OSB 2. Kısım Mekik Sok. No: 8|Honaz / Denizli",
    "DKZ2026{:09}",
    "0",
    """
    HAVLU [30X50,50X90,70X140,90X150] 500 GR BEYAZ;ADET;3.4500;400|BORNOZ ŞALYAKA [S,M,L,XL];ADET;16.8000;60
    AYAK HAVLUSU 50X70 [BEYAZ,GRİ];ADET;2.1500;200|PEŞTEMAL [MAVİ,BEJ,YEŞİL];ADET;4.2500;120
    """,
    "301 - 11/1-a Mal ihracatı. KDV'den istisnadır.",
    rows=(5, 13, 8),
    currency="EUR",
    discount="4",
    dates="dd.MM.y",
    order="SP-####",
)
def towels(s, b):
    """Like Logo Tiger's export form, with the total in lira too."""
    s.setup("tahoma", 8, lines="rows columns", pad=0.9, footer="Banka: EUR hesabı {iban}")
    s.text(14, 16, "*{seller}", 11)
    s.text(14, 22, "{address}|Gökpınar V.D. {taxid}")
    yield
    s.text(196, 18, "*İHRACAT FATURASI", 13, ">")
    s.box(14, 38, 92, 32)
    s.text(17, 44, "*SAYIN|{buyer}|{hotel} / ALMANYA|Cari Hesap Kodu: 120.02.{account}|Vergi No: {buyer_taxid}")
    s.pairs(
        124,
        40,
        194,
        "Fatura No={number}|Fatura Tarihi={date}|İrsaliye No=İRS{ref}|Sipariş No={order}|Ödeme Planı=30 GÜN|"
        "Teslim Şekli=DAP|İşlem Dövizi=EUR",
        grid="black",
    )
    table(
        s,
        14,
        78,
        "Malzeme Kodu=24<152.{code}|Açıklama=62<{text}|Miktar=16>{qty}|Birim=14<{unit}|"
        "Dövizli Birim Fiyat=26>{price} EUR|KDV %=12>{rate}|Dövizli Tutar=28>{amount} EUR",
    )
    y, rate = s.y + 8, Decimal("51.2840") + Decimal(b.serial % 900) / 1000
    s.pairs(
        124,
        y,
        194,
        "Toplam={sub} EUR|Toplam İndirim (%4)={discount} EUR|Ara Toplam={net} EUR|Toplam KDV={tax} EUR|"
        "*Net Toplam={total} EUR",
        grid="black",
        step=6,
    )
    s.text(
        14,
        y,
        f"{{terms}}|Döviz Kuru: 1 EUR / {b.figure(rate)} TL|TL Karşılığı: {b.figure(cents(b.total * rate))} TL|"
        f"Ödeme EUR olarak yapılacaktır.|GTİP: 6302.60   Menşe: Türkiye",
    )


@supplier(
    'ООО "Экспо-Ладога"',
    "ru_RU",
    "199106, Санкт-Петербург г|Шкиперский проток, дом № 21, офис 305",
    "{}",
    "22",
    """
    Аренда выставочной площади, павильон [А,Б];м2;9800.00;12|Аренда: [стол,стул,витрина,стойка,буклетница];шт;2350.00;4
    Печать [буклетов,листовок,визиток] 4+4;шт;38.50;500|Услуги переводчика;ч;2900.00;16
    Регистрационный взнос;шт;18500.00;1
    """,
    rows=(4, 12, 6),
    inclusive=True,
)
def exhibition(s, b):
    """Like 1C's bill for payment, which opens with a sample payment order."""
    s.setup("arial", 8.5, lines="rows columns", pad=0.7)
    yield
    s.text(
        105,
        12,
        "Внимание! Оплата данного счета означает согласие с условиями оказания услуг.|"
        "Уведомление об оплате обязательно.",
        7.5,
        "^",
    )
    for box in (
        (12, 22, 102, 14),
        (114, 22, 18, 5),
        (114, 27, 18, 9),
        (132, 22, 66, 14),
        (12, 36, 51, 5),
        (63, 36, 51, 5),
        (12, 41, 102, 13),
        (114, 36, 18, 18),
        (132, 36, 66, 18),
    ):
        s.box(*box)
    for x, y, words in (
        (13, 26, 'АО "НЕВСКИЙ ПРИЧАЛ БАНК" г. Санкт-Петербург'),
        (115, 26, "БИК"),
        (133, 26, "044030918"),
        (115, 31, "Сч. №"),
        (133, 31, "30101810400000000918"),
        (13, 40, "ИНН  {taxid}"),
        (64, 40, "КПП  780101001"),
        (115, 40, "Сч. №"),
        (133, 40, "407028105000{iban}"),
        (13, 45, "{seller}"),
    ):
        s.text(x, y, words)
    s.text(13, 35, "Банк получателя", 7)
    s.text(13, 53, "Получатель", 7)
    s.text(12, 65, "*Счет на оплату № {number} от {date}", 14)
    s.rule(12, 69, 198, weight=1.5)
    s.text(12, 76, "Поставщик|(Исполнитель):||Покупатель|(Заказчик):||Основание:")
    s.text(40, 76, "*{seller}, ИНН {taxid}, КПП 780101001, {address_line}", width=156)
    s.text(40, 87.5, "*{buyer}, {hotel_line}, Германия")
    s.text(40, 99, f"*Договор № В-{{account}} от {b.day(-40, 'dd.MM.y')}")
    table(
        s,
        12,
        104,
        "№=9^{pos}|Товары (работы, услуги)=95<{text}|Кол-во=18>{qty}|Ед.=12<{unit}|Цена=24>{price}|Сумма=28>{amount}",
    )
    s.pairs(166, s.y + 6, 197, "*Итого:={sub}|*В том числе НДС 22%:={tax}|*Всего к оплате:={total}", align=">>")
    spelled = f"{russian_words(int(b.total))} {int(b.total * 100) % 100:02} коп."
    s.text(
        12,
        s.y + 2,
        f"Всего наименований {{count}}, на сумму {{total}} руб.|*{spelled}||Оплатить не позднее {b.day(10, 'dd.MM.y')}",
    )
    s.rule(12, s.y + 1, 198, weight=1.5)
    s.text(
        12,
        s.y + 11,
        "Руководитель ______________ Веретенников А. С.               Бухгалтер ______________ Лоскутова И. М.",
    )


@supplier(
    "上海澄屿会展服务有限公司",
    "zh_CN",
    "上海市浦东新区芦湾路66号",
    "263120000004187{:05}",
    "6",
    """
    *会展服务*[展位费,展台搭建费,会刊广告费];项;6603.77;2|*设计服务*[海报设计,手册设计];项;849.06;4|*鉴证咨询服务*翻译费;天;1132.08;5
    """,
    rows=(2, 6, 4),
    tax_by_line=True,
    marks=".",
)
def fapiao(s, b):
    """The fully digital ordinary VAT invoice."""
    brown = "#8b2e16"
    s.setup("chinese", 8.5, (210, 148), lines="", ink=brown, pad=0.6, by_column=True)
    s.bottom = 140
    yield
    s.qr(8, 7, 20)
    s.text(100, 17, "电子发票（普通发票）", 18, "^", brown)
    for y in (21, 22):
        s.rule(64, y, 136, brown)
    s.text(146, 14, "发票号码：{number}||开票日期：{date}")
    for box in (
        (7, 31, 196, 22),
        (7, 53, 196, 52),
        (7, 105, 196, 9),
        (7, 114, 196, 17),
        (7, 31, 7, 22),
        (105, 31, 7, 22),
        (7, 105, 48, 9),
        (7, 114, 7, 17),
    ):
        s.box(*box, line=brown)
    for x, side, name, code in ((9, "购|买", "{buyer}", ""), (107, "销|售", "{seller}", "{taxid}")):
        s.text(x, 35.5, side + "|方|信|息", 8, colour=brown)
        s.text(x + 7, 39, f"名称：{name}")
        s.text(x + 7, 48, f"统一社会信用代码/纳税人识别号：{code}", 8)
    table(
        s,
        7,
        54,
        "项目名称=56<{text}|规格型号=20<|单 位=14^{unit}|数 量=16>{qty}|单 价=22>{price}|金 额=24>{amount}|"
        "税率/征收率=22^{rate}%|税 额=22>{vat}",
    )
    s.text(24, 103, "合        计", colour=brown)
    s.text(158, 103, "¥{net}", align=">")
    s.text(202, 103, "¥{tax}", align=">")
    s.text(17, 111, "价税合计（大写）", colour=brown)
    s.text(58, 111, chinese_capitals(b.total))
    s.text(150, 111, "（小写）¥{total}")
    s.text(9, 121, "备|注", colour=brown)
    s.text(16, 119, "购方地址：德国 {hotel_line}|销方开户银行：浦江商业银行芦湾支行；银行账号：3105016{iban}", 8)
    s.text(22, 138, "开票人：沈若岚")
