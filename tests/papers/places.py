"""How each country writes numbers and dates, and what it calls a bill."""

from dataclasses import dataclass

from stdnum import iban
from stdnum.util import get_cc_module


@dataclass(frozen=True)
class Place:
    currency: str
    marks: str  # between thousands, then before decimals
    dates: str
    tax_number: str
    account: str  # the digits of an IBAN, where the country has them
    hotel: str  # the address of the buyer's hotel there


PLACES = {
    "en_GB": Place("GBP", ",.", "dd/MM/y", "GB#########", "WEXB" + "#" * 14, "14 Marine Crescent|Whitby YO21 3EJ"),
    "en_IE": Place("EUR", ",.", "dd/MM/y", "IE#######T", "LIFB" + "#" * 14, "8 Harbour Row|Kinsale, Co. Cork"),
    "en_US": Place("USD", ",.", "MM/dd/y", "47-#######", "", "410 Bayberry Avenue|Portland, ME 04101"),
    "en_AU": Place("AUD", ",.", "d MMM y", "## ### ### ###", "", "27 Esplanade Parade|Lorne VIC 3232"),
    "de_DE": Place("EUR", ".,", "dd.MM.y", "DE#########", "#" * 18, "Seepromenade 12|88662 Überlingen"),
    "de_AT": Place("EUR", ".,", "dd.MM.y", "ATU########", "#" * 16, "Kurparkweg 5|4820 Bad Ischl"),
    "de_CH": Place("CHF", "'.", "dd.MM.y", "CHE-###.###.### MWST", "#" * 17, "Quaistrasse 31|6353 Weggis"),
    "fr_FR": Place("EUR", " ,", "dd/MM/y", "FR###########", "#" * 23, "18 quai des Tamaris|17000 La Rochelle"),
    "es_ES": Place("EUR", ".,", "dd/MM/y", "B########", "#" * 20, "Paseo del Faro, 22|11500 El Puerto (Cádiz)"),
    "it_IT": Place("EUR", ".,", "dd/MM/y", "0######048#", "X" + "#" * 22, "Via dei Lecci 9|55049 Viareggio (LU)"),
    "pt_PT": Place("EUR", " ,", "y-MM-dd", "50#######", "#" * 21, "Rua das Gaivotas, 40|8600-315 Lagos"),
    "tr_TR": Place("TRY", ".,", "dd-MM-y", "##########", "#####0" + "#" * 16, "Yalı Cad. No: 17|Kaş / Antalya"),
    "ru_RU": Place("RUB", " ,", "d MMMM y 'г.'", "23########", "", "354000, г. Сочи, ул. Приморская, д. 7"),
    "zh_CN": Place("CNY", ",.", "y年MM月dd日", "91330106MA2#######", "", "杭州市西湖区柳岸路18号"),
    "nl_NL": Place("EUR", ".,", "dd-MM-y", "NL#########B01", "DUNB" + "#" * 10, "Duinweg 44|1865 AB Bergen aan Zee"),
    "pl_PL": Place("PLN", " ,", "y-MM-dd", "58########", "#" * 24, "ul. Wydmowa 6|81-731 Sopot"),
}

# An invoice's title, a credit note's, and what the credit note says in place of payment terms.
TITLES = {
    "en": ("Invoice", "Credit Note", "Credited to your account against invoice {earlier}. No payment is needed."),
    "de": ("Rechnung", "Gutschrift", "Zu Rechnung {earlier}. Der Betrag wird Ihrem Kundenkonto gutgeschrieben."),
    "fr": ("Facture", "Avoir", "Avoir sur facture {earlier}, à déduire de votre prochain règlement."),
    "es": ("Factura", "Factura rectificativa", "Abono por devolución. Rectifica la factura {earlier}."),
    "it": ("Fattura", "Nota di credito", "A storno parziale della fattura {earlier}."),
    "pt": ("Fatura", "Nota de Crédito", "Devolução referente à fatura {earlier}."),
    "nl": ("Factuur", "Creditnota", "Creditering van factuur {earlier}. Het bedrag wordt verrekend."),
    "tr": ("Fatura", None, None),
    "ru": ("Счет на оплату", None, None),
    "zh": ("发票", None, None),
    "pl": ("Faktura", None, None),
}


def digits(pattern, rng):
    return "".join(str(rng.randrange(10)) if c == "#" else c for c in pattern)


def tax_number(locale, rng):
    """A number with the right check digits, where the country has them."""
    rules = get_cc_module(locale[3:], "abn" if locale == "en_AU" else "vat")
    while True:
        number = digits(PLACES[locale].tax_number, rng)
        if rules is None or rules.is_valid(number):
            return number


def bank_account(locale, rng):
    account = digits(PLACES[locale].account, rng)
    if not account:
        return digits("########", rng)
    return iban.format(locale[3:] + iban.calc_check_digits(f"{locale[3:]}00{account}") + account)


def chinese_capitals(amount):
    """An amount below 100 million as a fapiao spells it."""
    figures, words, gap = "零壹贰叁肆伍陆柒捌玖", "", False
    whole, cents = divmod(int(amount * 100), 100)
    for power, figure in reversed(list(enumerate(map(int, reversed(str(whole)))))):
        if figure:
            words += "零" * gap + figures[figure] + ["", "拾", "佰", "仟"][power % 4]
        gap = not figure
        words += "万" * (power == 4)
    tens, ones = divmod(cents, 10)
    return (
        words + "圆" + (figures[tens] + "角" if tens else "零" * bool(ones)) + (figures[ones] + "分" if ones else "整")
    )
