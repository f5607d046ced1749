from tests.papers.bills import Supplier
from tests.papers.places import chinese_capitals
from tests.papers.sheet import WIDE
from tests.papers.tables import table, taxes


@Supplier(
    "Torosnur Temizlik Hizmetleri A.Ş.",
    "tr_TR",
    "Fener Mah. 1964 Sok. No: 12/3|Muratpaşa / Antalya",
    "TRN2026{:09}",
    "20",
    """
    !Kat hizmetleri personeli, hafta içi gündüz vardiyası;Saat;285.00;320|Halı yıkama;m²;42.50;400
    Dış cephe cam temizliği;m²;36.75;600|[Mutfak,Havuz,Spa] derin temizliği;Adet;6400.00;2
    Mermer cilalama;m²;118.00;90
    """,
    "Banka: {iban}",
    rows=(3, 6, 4),
    withheld_tax="90",
    dates="dd.MM.y",
    order="SAS#####",
)
def cleaning(s, b):
    """Like Logo's e-Fatura, with part of the tax withheld."""
    s.setup("tahoma", 8, lines="rows columns", shade="#1f3f77", ink="white", colour="#888888", figures=0.5)
    s.logo(140, 12, "TOROSNUR", "#1f3f77", 5, "arial")
    s.text(14, 16, "*{seller}|{address}|Kurumlar V.D. {taxid}|Ticaret Sicil No: 88412", 8.5)
    yield
    s.text(105, 42, "*e-FATURA", 14, "^")
    s.box(14, 48, 92, 31, line="#888888")
    s.text(17, 54, "*SAYIN|{buyer}|{hotel}|Kaş V.D. {buyer_taxid}", 8.5)
    s.pairs(
        126,
        52,
        155,
        "Senaryo=: TICARIFATURA|Fatura Tipi=: TEVKIFAT|Fatura No=: {number}|Fatura Tarihi=: {date}|"
        "Sipariş No=: {order}|Son Ödeme Tarihi=: {due}",
        align="<<",
    )
    table(
        s,
        14,
        87,
        "Hizmet Kodu=20<H{code}|Açıklama=66<{text}|Miktar=17>{qty}|Birim=14<{unit}|Birim Fiyat=24>{price}|"
        "KDV %=13>{rate}|Tutar=28>{amount}",
    )
    s.pairs(
        112,
        s.room(50),
        194,
        "Mal Hizmet Toplam Tutarı={net} TL|Hesaplanan KDV (%20)={tax} TL|KDV Tevkifatı (9/10)={withheld} TL|"
        "Vergiler Dahil Toplam Tutar={total} TL|*Ödenecek Tutar={payable} TL",
        grid="#888888",
        step=5.6,
    )
    s.text(14, s.y + 8, "Tevkifat sebebi: 612 - Temizlik hizmeti|{terms}")


@Supplier(
    'ООО "Белый Парус Сервис"',
    "ru_RU",
    "354340, г. Сочи, ул. Прачечная, д. 4",
    "БП-{}",
    "22",
    """
    Стирка и глажение: [простыня,пододеяльник,наволочка,скатерть,салфетка];шт;46.00;600
    Стирка махровых изделий: [полотенце,халат,коврик];кг;118.00;180.0
    Химчистка: [шторы,покрывало,китель];шт;640.00;14
    """,
    rows=(6, 28, 9),
    deliveries=True,
    tax_by_line=True,
)
def washing(s, b):
    """Like a 1С УПД: landscape, small and ruled."""
    s.setup(
        "arial",
        7,
        WIDE,
        lines="rows columns",
        pad=0.8,
        running="Универсальный передаточный документ № {number}, лист {page}",
    )
    yield
    s.text(10, 14, "Универсальный|передаточный|документ||Статус: 1")
    s.box(35, 10, 0, 50, weight=1.4)
    s.text(38, 14, "*Счет-фактура № {number} от {date}", 9.5)
    s.text(
        287,
        13,
        "Приложение № 1 к постановлению Правительства|Российской Федерации от 26 декабря 2011 г. № 1137",
        6,
        ">",
    )
    s.pairs(
        38,
        22,
        92,
        "*Продавец:={seller}|Адрес:={address}|ИНН/КПП продавца:={taxid}/236701001|Грузоотправитель и его адрес:=--|"
        "К платежно-расчетному документу:=--|*Покупатель:={buyer}|Адрес:={hotel}|"
        "ИНН/КПП покупателя:={buyer_taxid}/232001001|Валюта: наименование, код=Российский рубль, 643",
        align="<<",
    )
    table(
        s,
        10,
        63,
        "Код товара/ работ, услуг=19<00-{code}|№ п/п=9^{pos}|"
        "Наименование товара (описание выполненных работ, оказанных услуг)=74<{text} ({day})|"
        "Единица измерения=17^{unit}|Количество (объем)=19>{qty3}|Цена (тариф) за единицу измерения=21>{price}|"
        "Стоимость товаров (работ, услуг) без налога - всего=28>{amount}|В том числе сумма акциза=19^без акциза|"
        "Налоговая ставка=17^{rate}%|Сумма налога, предъявляемая покупателю=26>{vat}|"
        "Стоимость товаров (работ, услуг) с налогом - всего=28>{gross}",
    )
    y = s.y
    s.box(10, y, 277, 6)
    for x, align, words in (
        (39, "<", "*Всего к оплате"),
        (196, ">", "*{net}"),
        (258, ">", "*{tax}"),
        (286, ">", "*{total}"),
    ):
        s.text(x, y + 4, words, align=align)
    s.text(
        38,
        s.room(20),
        "Руководитель организации ______________ Ясенев Д. О.          Главный бухгалтер ______________ Корф Н. "
        "И.||Основание передачи: договор № {account}|Дата отгрузки, передачи (сдачи): {date}",
    )


@Supplier(
    "杭州青禾生鲜配送有限公司",
    "zh_CN",
    "杭州市余杭区禾丰路208号",
    "0472{:04}",
    "9",
    """
    *蔬菜*[西红柿,黄瓜,生菜,土豆];千克;6.42;260.0|*水果*[苹果,西瓜,橙子];千克;11.01;180.0
    *水产品*[鲈鱼,河虾];千克;58.72;40.0|*谷物*大米;袋;132.11;20
    """,
    rows=(4, 7, 5),
    marks=".",
    tax_by_line=True,
    order="QB####",
)
def fresh(s, b):
    """Like the older fapiao, with the buyer on top and the seller at the foot."""
    brown = "#96561e"
    s.setup("chinese", 8.5, (230, 150), lines="columns", ink=brown, colour=brown, pad=0.6)
    s.bottom = 145
    yield
    s.qr(14, 8, 19)
    s.text(110, 18, "浙江增值税电子普通发票", 18, "^", brown)
    s.rule(72, 22, 148, brown, 1.2)
    s.pairs(
        165,
        11,
        183,
        "发票代码：=033002600111|发票号码：={number}|开票日期：={date}|校 验 码：=51820 {account} 77406",
        align="<<",
    )
    for y, side, rest in ((31, "购|买|方", "密|码|区"), (112, "销|售|方", "备|注")):
        for x, width in ((10, 8), (18, 115), (133, 7), (140, 80)):
            s.box(x, y, width, 22, line=brown)
        s.text(12.5, y + 8, side, colour=brown)
        s.text(135, y + 8, rest, colour=brown)
    s.pairs(20, 37, 46, "名称：={buyer}|纳税人识别号：={buyer_taxid}|地址、电话：={hotel}", align="<<", step=6)
    s.text(144, 38, "03*7<9/51+>28-4*60<1>/93+7|8>2-+46/0*<15>7+39-/2*84<6|+1/5*70>3<-92+8*4/6>0<57-1", 10)
    table(
        s,
        10,
        53,
        "货物或应税劳务、服务名称=62<{text}|规格型号=20<|单位=14^{unit}|数量=22>{qty}|单价=24>{price}|"
        "金额=28>{amount}|税率=14^{rate}%|税额=26>{vat}",
        down_to=103,
    )
    s.text(30, 101, "合      计", colour=brown)
    s.pairs(179, 101, 219, "¥{net}=¥{tax}", align=">>")
    s.box(10, 103, 210, 9, line=brown)
    s.text(24, 109, "价税合计（大写）", colour=brown)
    s.pairs(75, 109, 170, chinese_capitals(b.total) + "=（小写）¥{total}", align="<<")
    s.pairs(
        20,
        117,
        46,
        "名称：={seller}|纳税人识别号：={taxid}|地址、电话：={address}|开户行及账号：=杭州禾丰银行 1202{iban}",
        align="<<",
    )
    s.text(143, 119, "采购单号：{order}")
    s.text(14, 141, "收款人：沈月          复核：方林          开票人：何小舟          销售方：（章）")


@Supplier(
    "Bałtgaz Dystrybucja Sp. z o.o.",
    "pl_PL",
    "ul. Zbiornikowa 15|81-061 Gdynia",
    "FS/{}/2026",
    "23",
    """
    !Gaz płynny propan, dostawa do zbiornika;l;2.8740;2400|Butla [11 kg,33 kg] propan;szt.;118.00;8
    Dwutlenek węgla spożywczy 10 kg;szt.;96.50;5|Dzierżawa zbiornika;mies.;140.00;1
    Przegląd instalacji gazowej;usł.;380.00;1|Odbiór odpadów;usł.;75.00;2;8
    """,
    "Nr rachunku: {iban}",
    rows=(4, 6, 3),
    tax_by_line=True,
    prepaid="40",
    order="ZZ/###/26",
)
def gas(s, b):
    """Like Comarch Optima."""
    s.setup("arial", 8.5, lines="rows columns", shade="#e0e0e0", by_column=True)
    s.text(14, 18, "*Sprzedawca:|{seller}|{address}|NIP: {taxid}", 9.5)
    yield
    s.box(116, 13, 80, 14, "#e0e0e0", radius=2)
    s.text(156, 19, "*Faktura VAT|*nr {number}", 11, "^")
    s.pairs(118, 33, 194, "Data wystawienia:={date}|Data dostawy:={sent}|Zamówienie:={order}")
    s.text(14, 50, "*Nabywca:|{buyer}|{hotel}|NIP: {buyer_taxid}", 9.5)
    table(
        s,
        14,
        76,
        "Lp.=9^{pos}|Nazwa towaru/usługi=57<{text}|Ilość=15>{qty}|J.m.=12^{unit}|Cena netto=18>{price}|"
        "Wartość netto=20>{amount}|VAT=11^{rate}%|Kwota VAT=19>{vat}|Wartość brutto=21>{gross}",
    )
    taxes(s, 112, s.y + 6, "Stawka=21^{rate}%|Netto=21>{base}|VAT=21>{vat}|Brutto=21>{gross}")
    y = s.y + 5
    for x, words in ((129, "*Razem:"), (153, "*{net}"), (174, "*{tax}"), (195, "*{total}")):
        s.text(x, y, words, align=">")
    s.pairs(
        114,
        y + 11,
        194,
        "Razem brutto={total} PLN|Zapłacono={prepaid} PLN|*Pozostaje do zapłaty={payable} PLN",
        10,
        shade="#e0e0e0",
    )
    s.text(14, y + 11, "Forma płatności: przelew|Termin: {due}|{terms}")
    s.strip(
        14,
        y + 45,
        182,
        "Podpis osoby uprawnionej do wystawienia=Marta Wilkosz|Podpis osoby uprawnionej do odbioru=",
        line="#999999",
    )
