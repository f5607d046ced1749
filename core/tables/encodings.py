"""From a text file's bytes to its text."""

import codecs
import re

from core.tables.options import Unreadable
from core.tables.text import quoted

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Statistical detectors are often wrong on short files. A code page is accepted only if it spells a language.
_ALPHABETS = {
    "windows-1252": ("äöüß", "àâæçéèêëîïôœùûü", "áéíñóúü", "áâãàçéêíóôõú", "àèéìòù", "åæøé", "åäöé"),
    "windows-1254": ("âçğıîöşûü\u0307",),  # İ in lower case is an i and a combining dot
    "windows-1250": ("ąćęłńóśźż", "áäčďéěíĺľňóôřšťúůýž", "áéíóöőúüű", "ăâîşţ", "čćđšž"),
    "windows-1251": ("абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґ",),
}
_SIGNS = set("\xa0€£¥¢§©®™°±²µ·×½¼«»‘’‚“”„–—…•ºª№")
_WORD = re.compile(r"[A-Za-z]*(?:[^\x00-\x7f][A-Za-z]*)+")
_UTF8_LETTER = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_SAMPLE_BYTES = 100_000


def decode(data: bytes, encoding: str = "") -> tuple[str, str | None]:
    """The text, and a note for the user if the encoding had to be inferred."""
    encoding = encoding or _declared(data)
    if encoding:
        try:
            text = data.decode(encoding)
            text.encode()  # some codecs can yield lone surrogates, which nothing can store
        except LookupError:
            raise Unreadable(f"{quoted(encoding)} is not a known encoding.", option="encoding") from None
        except ValueError:
            raise Unreadable(f"The file is not valid {encoding} text.", option="encoding") from None
        return text.removeprefix("\ufeff"), None
    try:
        return data.decode(), None
    except UnicodeDecodeError as error:
        line = len(data[: error.start + 1].splitlines())
    lines = b"\n".join(line for line in data.splitlines() if not line.isascii())
    encoding = _code_page(lines[:_SAMPLE_BYTES].rpartition(b"\n")[0] if len(lines) > _SAMPLE_BYTES else lines, line)
    text, _ = decode(data, encoding)
    return text, f"The file is not UTF-8. It was read as {encoding}, as in {_example(lines, encoding)}."


def _declared(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:200]
    for encoding, zeros in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if start.count(0) < len(start) * 0.6 and zeros.count(0) > len(start) * 0.3:
            return encoding
    return ""


def _code_page(sample: bytes, line: int) -> str:
    readings: dict[str, str] = {}
    for encoding in (*_ALPHABETS, "gb18030", "cp932", "cp949"):
        try:
            readings[encoding] = sample.decode(encoding)
        except UnicodeDecodeError:
            continue
    fitting: dict[str, str] = {}
    for encoding, text in readings.items():
        if _spells(text, encoding):
            fitting.setdefault(text, encoding)
    found = list(fitting.values())
    western = readings.get("windows-1252", "")
    several_western_languages = not found and western and _in_alphabet(western, "".join(_ALPHABETS["windows-1252"]))
    if ("windows-1252" in found or several_western_languages) and not _UTF8_LETTER.search(sample):
        return "windows-1252"
    detected = _detected(sample)
    if (
        len(found) == 1
        and found != ["windows-1252"]
        and not (found == ["windows-1251"] and _other_script(sample, detected))
    ):
        return found[0]
    offers = dict.fromkeys([*found, *filter(None, [detected]), *readings])
    examples = {_example(sample, encoding): encoding for encoding in reversed(list(offers)[:4])}
    choices = "; ".join(f"{encoding} gives {example}" for example, encoding in reversed(examples.items()))
    raise Unreadable(
        f"The text is not UTF-8, and its encoding is unclear ({choices}). Save it as UTF-8, or name the encoding.",
        row=line,
        option="encoding",
    )


def _spells(text: str, encoding: str) -> bool:
    if encoding in _ALPHABETS:
        return any(_in_alphabet(text, alphabet) for alphabet in _ALPHABETS[encoding])
    letters = [letter for letter in text if letter.isalpha() and not letter.isascii()]
    if len(letters) < 2:
        return False
    if encoding == "cp932":
        return any("ぁ" <= letter <= "ヺ" for letter in letters)
    # The common characters of Chinese and Korean each fill one block of their national standard.
    standard, last = ("gb2312", b"\xd8") if encoding == "gb18030" else ("euc-kr", b"\xc9")
    common = sum(b"\xb0" <= (code := letter.encode(standard, "ignore")) < last and len(code) == 2 for letter in letters)
    return common >= 0.9 * len(letters)


def _in_alphabet(text: str, alphabet: str) -> bool:
    for word in set(_WORD.findall(text)):
        for part in "".join(" " if sign in _SIGNS else sign for sign in word).split():
            foreign = [letter for letter in part if not letter.isascii()]
            if not set("".join(foreign).lower()) <= set(alphabet):
                return False
            if "я" in alphabet:
                if foreign and (len(foreign) < len(part) or not (part.isupper() or part[1:] == part[1:].lower())):
                    return False
            elif len(foreign) == len(part) > 1:
                return False
    return True


def _detected(sample: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to import, and rarely needed

    best = from_bytes(sample).best()
    return best.encoding if best else ""


def _other_script(sample: bytes, detected: str) -> bool:
    """Greek, Hebrew and Arabic letters have the same bytes as Cyrillic ones."""
    return bool(detected) and re.search("[\u0370-\u03ff\u0590-\u06ff]", sample.decode(detected, "replace")) is not None


def _example(sample: bytes, encoding: str) -> str:
    word = _WORD.search(sample[:2000].decode(encoding, "replace"))
    return quoted(word[0] if word else "")
