"""Tells freight from other charges, and from goods that only sound like it."""

import re
import unicodedata

from invoices.rules.keys import fold

# UNTDID 7161: freight service, delivery, shipping and handling.
REASON_CODES = frozenset({"FC", "DL", "SAA"})

# Patterns are for lower case without accents. Each of these means freight wherever it stands.
_SURE = r"""
    (air|sea)?freight\w* frt haulage cartage drayage trucking postage p\s?&\s?p s\s?&\s?h
    \w*fracht\w* versand\w* (express|paket|post)versand liefer(kosten|gebuhr\w*|pauschale|zuschlag) anlieferung\w*
    zustell\w* spedition\w* rollgeld porto(kosten|pauschale) (transport|logistik)(kosten|pauschale|gebuhr\w*|zuschlag)
    fret frais\sd[e'’]\s?(port|envoi|expedition|transport|livraison)
    fletes? portes\sde\senvio (gastos|costes?|costos?)\sde\s(envio|transporte|entrega) fretes?
    spedizion[ei] spese\sdi\s(trasporto|consegna) nolo
    \w*vracht\w* verzend\w* bezorg\w* frakt\w* fragt\w* rahti\w* toimitus(kulu|maksu)\w*
    wysylk\w* przesylk\w* koszty?\s(dostawy|transportu) doprav(a|ne) postovne
    kargo\w* nakliye\w* nakliyat\w* navlun\w* tasima\w* teslimat\w* sevkiyat\w* gonderim\w* kurye\w*
    доставк\w* фрахт\w* \w*перевозк\w* транспортировк\w* пересылк\w* курьерск\w*
    транспортн\w*(\W\w+)?\s(расход|услуг|затрат|сбор)\w*
"""
_SURE_UNSPACED = "[运運][费費输輸杂雜送]|快[递遞]|物流|配送|送[货貨]|[货貨海空陆][运運]|[邮郵][费費资資寄]"
# These also qualify other things ("shipping manifest"), so they count only before a word of _SEQUELS, or none.
_UNSURE = r"""
    shipping shipment delivery deliveries carriage transport transportation courier logistics
    lieferung porto livraison expedition envio portes transporte trasporto consegna
"""
_SEQUELS = r"""
    charges? costs? fees? surcharges? expenses? services? rates? handling flat express standard only in out inwards?
    outwards? and to from for by via of on per at with no und fur per nach mit et de a par y e
    dhl ups dpd gls fedex tnt jan\w* feb\w* march apr\w* may june? july? aug\w* sep\w* oct\w* nov\w* dec\w*
"""
_NOT_FREIGHT = r"""
    box(es)? cartons? labels? tape bags? envelopes? containers? supplies materials? trolleys? carts? elevators? lifts?
    rentals? hire insurance penalty fine software airport guests? staff wines? wein vinho
    \w*versicherung \w*karton(s|e)? \w*taschen? \w*etiketten \w*material \w*aufzug assurance seguro assicurazione
    kutu\w* poset\w* canta\w* araba\w* sigorta\w* коробк\w* пакет\w* тележк\w* страхов\w*
"""
_NOT_FREIGHT_UNSPACED = "保[险險]|[箱袋盒车車带帶]$|电梯"
# What follows one of these was carried, or comes with it: "freight on 12 boxes", "freight and insurance".
_HEAD_ENDS = re.compile(r"\b(?:for|of|on|to|from|via|by|per|fur|pour|and|und|et|ve|и)\b|[,;:(&\d]|\s[-–]\s")


def _any_of(words: str) -> str:
    return rf"\b(?:{'|'.join(words.split())})\b"


_FREIGHT = re.compile(
    rf"{_any_of(_SURE)}|{_SURE_UNSPACED}|{_any_of(_UNSURE)}(?![\s-]+(?!{_any_of(_SEQUELS)})[^\W\d])",
)
_OTHER = re.compile(rf"{_any_of(_NOT_FREIGHT)}|{_NOT_FREIGHT_UNSPACED}")
_INCLUDED = re.compile(r"\b(?:incl|including|includes|inkl|inklusive|with|dahil|с)\b.*|[含包](?=[运運邮郵]).*")


def is_freight(description: str, reason_code: str = "") -> bool:
    if reason_code.upper() in REASON_CODES:
        return True
    letters = unicodedata.normalize("NFD", fold(description).replace("ł", "l"))
    # "Chairs including delivery" is a line of chairs.
    text = _INCLUDED.sub("", "".join(char for char in letters if not unicodedata.combining(char)))
    return bool(_FREIGHT.search(text)) and not _OTHER.search(_HEAD_ENDS.split(text)[0].strip())
