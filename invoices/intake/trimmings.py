"""What travels beside invoices in mails and archives, and is no document: signatures, receipts and folder files."""

import re

from invoices.documents import UnreadableDocument
from invoices.documents.signed import is_signed, signed_content
from invoices.documents.xml import peek

_CLUTTER = re.compile(r"(?:^|/)(?:__MACOSX/.*|\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini|_metadata\.json)$", re.I)
_SIGNATURE_ENDINGS = (".p7s", ".sig", ".sgn", ".asc")
_NOTICES = frozenset(
    {
        *("FileMetadati", "MetadatiInvioFile", "metadatiFattura", "postacert"),  # Italy's SDI, and certified mail
        *("RicevutaConsegna", "RicevutaScarto", "RicevutaImpossibilitaRecapito", "AttestazioneTrasmissioneFattura"),
        *("NotificaScarto", "NotificaMancataConsegna", "NotificaEsito", "NotificaDecorrenzaTermini"),
        *("NotificaEsitoCommittente", "ScartoEsitoCommittente"),
        *("Potwierdzenie", "Signature", "Signatures"),  # KSeF's receipt, and detached XML signatures
    }
)
# A Russian file's ID tells its kind. These are the operators' receipts, and the buyer's own acceptance.
_RUSSIAN_NOTICE = re.compile(r"DP_(?:IZVPOL|PDPOL|PDOTPR)|ON_N?(?:KOR)?SCHFDOPPOK")


def is_clutter(name: str) -> bool:
    """What an operating system or a portal adds to a folder."""
    return bool(_CLUTTER.search(name))


def is_trimming(name: str, content: bytes) -> bool:
    if is_signed(content):
        try:
            return not signed_content(content)
        except UnreadableDocument:
            return name.lower().endswith(_SIGNATURE_ENDINGS)
    root = peek(content)
    is_notice = root.name in _NOTICES or bool(_RUSSIAN_NOTICE.match(root.text("@ИдФайл")))
    return is_notice or name.lower().endswith(_SIGNATURE_ENDINGS)
