from tests.papers.bills import Supplier
from tests.papers.places import chinese_capitals
from tests.papers.tables import table


@Supplier(
    "Akçayel Otel Tekstili San. ve Tic. Ltd. Şti.",
    "tr_TR",
    "Sümer Mah. 2281 Sok. No: 6|Merkezefendi / Denizli",
    "AKC2026{:09}",
    "10",
    """
    Havlu [30x50,50x90,70x140,90x150] beyaz;Adet;148.50;120|Nevresim [tek,çift,king] saten;Adet;612.00;40
    Çarşaf [tek,çift,king] ranforce;Adet;284.75;60|Bornoz [S,M,L,XL] nakışlı;Adet;890.00;24
    Masa örtüsü [beyaz,krem,bordo,gri];Adet;236.40;30|Yastık kılıfı [düz,çizgili,biyeli];Adet;64.90;150
    Terlik [havlu,kadife,çocuk];Çift;18.25;600;20|Alez [tek,çift,king];Adet;340.00;20
    Peçete [beyaz,krem,bordo];Adet;29.50;200
    """,
    "Ödeme vadesi 30 gündür. IBAN: {iban}",
    rows=(6, 30, 9),
    line_off=(0, 5, 8),
    tax_by_line=True,
    order="SP-####",
)
def textiles(s, b):
    """Like the tax office's e-Arşiv view."""
    s.setup("arial", 8, lines="rows columns")
    s.rule(12, 12, 88, weight=1.5)
    s.text(12, 17, "{seller}|{address}|Tel: 0258 555 01 44|Vergi Dairesi: Gökpınar|VKN: {taxid}")
    s.rule(12, 37, 88, weight=1.5)
    yield
    s.text(118, 30, "*e-Arşiv Fatura", 11, "^")
    s.qr(168, 12, 28)
    s.text(12, 48, "*SAYIN|{buyer}|{hotel}|Vergi Dairesi: Kaş|VKN: {buyer_taxid}")
    s.rule(12, 68, 88, weight=1.5)
    s.text(12, 84, "ETTN: 5c{ref}-7b2a-4e90-a3d1-08f6c2{ref}")
    s.pairs(
        134,
        48,
        196,
        "Özelleştirme No:=TR1.2|Senaryo:=EARSIVFATURA|Fatura Tipi:=SATIS|Fatura No:={number}|Fatura Tarihi:={date}|"
        "Sipariş No:={order}|İrsaliye Tarihi:={sent}",
        grid="#666666",
    )
    table(
        s,
        12,
        88,
        "Sıra No=9^{pos}|Mal Hizmet=43<{text}|Miktar=17>{qty} {unit}|Birim Fiyat=20>{price} TL|"
        "İskonto Oranı=15>%{percent2}|İskonto Tutarı=21>{off} TL|KDV Oranı=14>%{rate2}|KDV Tutarı=22>{vat} TL|"
        "Mal Hizmet Tutarı=25>{amount} TL",
    )
    off = sum(row.off for row in b.rows)
    before = f"Mal Hizmet Toplam Tutarı={b.figure(b.sub + off)} TL|Toplam İskonto={b.figure(off)} TL"
    s.pairs(
        120,
        s.room(48),
        196,
        before + "|KDV Matrahı={net} TL|Hesaplanan KDV(%{rate})={vat} TL|Vergiler Dahil Toplam Tutar={total} TL|"
        "*Ödenecek Tutar={payable} TL",
        grid="#666666",
    )
    s.box(12, s.y + 2, 186, 12)
    s.text(14, s.y + 7, "Not: {terms}|e-Arşiv izni kapsamında elektronik ortamda iletilmiştir.")


@Supplier(
    'ООО "Мясной двор Заречье"',
    "ru_RU",
    "350059, г. Краснодар, ул. Складская, д. 21",
    "{}",
    "10",
    """
    Говядина [вырезка,лопатка,огузок,грудинка,рёбра,голяшка] охл.;кг;890.00;18.000
    Свинина [шея,корейка,окорок,лопатка,рёбра] охл.;кг;465.00;25.000
    Цыплёнок [тушка,филе,бедро,крыло,голень];кг;318.50;30.000
    Баранина [каре,окорок,лопатка,седло];кг;1120.00;9.000|Индейка [филе,бедро,голень];кг;540.00;12.000
    Фарш [говяжий,свиной,куриный,домашний];кг;412.00;15.000
    Колбаса варёная [Докторская,Молочная,Любительская] в натуральной оболочке, вакуумная упаковка;кг;636.00;6.000
    """,
    "Оплата данного счета означает согласие с условиями поставки товара.",
    rows=(7, 29, 11),
    inclusive=True,
    order="З-###",
)
def butcher(s, b):
    """Like a 1С счёт: the bank first, and tax inside the prices."""
    s.setup("arial", 9, lines="rows columns", pad=0.9, running="{title} № {number}, страница {page}")
    yield
    for box in (
        (12, 14, 100, 13),
        (112, 14, 18, 13),
        (130, 14, 68, 13),
        (12, 27, 100, 17),
        (112, 27, 18, 17),
        (130, 27, 68, 17),
    ):
        s.box(*box)
    s.text(14, 19, 'АО "Южный Торговый Банк" г. Краснодар|Банк получателя')
    s.text(14, 32, "ИНН {taxid}      КПП 231201001|{seller}|Получатель")
    s.pairs(114, 19, 132, "БИК=040349999|Сч. №=30101810400000000999", align="<<")
    s.pairs(114, 32, 132, "Сч. №=407028103000{iban}", align="<<")
    s.text(12, 56, "*{title} № {number} от {date}", 14)
    s.rule(12, 60, 198, weight=1.5)
    for y, label, party in (
        (67, "Поставщик|(Исполнитель):", "*{seller}, ИНН {taxid}, КПП 231201001, {address}"),
        (79, "Покупатель|(Заказчик):", "*{buyer}, ИНН {buyer_taxid}, {hotel}"),
    ):
        s.text(12, y, label)
        s.text(42, y, party, width=155)
    s.pairs(12, 91, 42, "Основание:=Заказ № {order}", align="<<")
    table(
        s,
        12,
        96,
        "№=10^{pos}|Товары (работы, услуги)=92<{text}|Кол-во=20>{qty}|Ед.=12<{unit}|Цена=24>{price}|Сумма=28>{amount}",
    )
    s.pairs(165, s.room(48), 197, "*Итого:={sub}|*В том числе НДС 10%:={tax}|*Всего к оплате:={payable}", align=">>")
    s.text(12, s.y + 2, "Всего наименований {count}, на сумму {payable} руб.||{terms}")
    s.rule(12, s.y, 198, weight=1.5)
    s.text(12, s.y + 9, "Руководитель ______________ Горелов П. А.          Бухгалтер ______________ Лунина Е. В.")


@Supplier(
    "扬州沐澜酒店用品有限公司",
    "zh_CN",
    "扬州市广陵区杭湾路66号",
    "2632200000041{:07}",
    "13",
    """
    *日用杂品*一次性[牙具,梳子,浴帽,拖鞋];套;1.2832;3000|*洗涤剂*[洗发水,沐浴露,护发素,润肤露]30ml;瓶;0.9735;4000
    *纸制品*[抽纸,卷纸];箱;86.7257;30
    """,
    rows=(4, 7, 6),
    marks=".",
    tax_by_line=True,
    order="CG2026####",
)
def amenities(s, b):
    """Like a fully digital fapiao."""
    red = "#8b2a1a"
    s.setup("chinese", 8.5, (210, 148), lines="", ink=red, pad=0.6)
    s.bottom = 140
    yield
    s.qr(10, 8, 20)
    s.text(100, 17, "电子发票（增值税专用发票）", 17, "^", red)
    s.rule(62, 21, 138, red)
    s.rule(62, 22, 138, red)
    s.text(147, 16, "发票号码：{number}|开票日期：{date}", 8)
    for box in (
        (8, 31, 194, 22),
        (8, 53, 194, 52),
        (8, 105, 194, 9),
        (8, 114, 194, 16),
        (8, 31, 7, 22),
        (105, 31, 7, 22),
        (8, 114, 7, 16),
    ):
        s.box(*box, line=red)
    for x, side, name, number in ((10, "购|买", "{buyer}", "{buyer_taxid}"), (107, "销|售", "{seller}", "{taxid}")):
        s.text(x, 35.5, side + "|方|信|息", colour=red)
        s.text(x + 7, 39, f"名称：{name}||统一社会信用代码/纳税人识别号：{number}", 8)
    table(
        s,
        9,
        54,
        "项目名称=54<{text}|规格型号=19<M{code}|单位=12^{unit}|数量=18>{qty}|单价=22>{price}|金额=24>{amount}|"
        "税率/征收率=22^{rate}%|税额=21>{vat}",
    )
    s.text(28, 102, "合        计", colour=red)
    s.pairs(157, 102, 200, "¥{net}=¥{tax}", align=">>")
    s.text(14, 111, "价税合计（大写）", colour=red)
    s.pairs(58, 111, 150, chinese_capitals(b.total) + "=（小写）¥{total}", 9.5, align="<<")
    s.text(10, 121, "备|注", colour=red)
    s.text(17, 120, "销方地址：{address}；银行账号：3205{iban}|订单号：{order}")
    s.text(22, 137, "开票人：陆晓岚")
