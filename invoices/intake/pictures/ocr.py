"""Reads one picture. What the engine is unsure of, it is shown again in other ways."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, compress, pairwise, product

import cv2
import numpy as np

from invoices.intake.pages.sheets import Sheet, Word, turned
from invoices.intake.pages.words import language_of
from invoices.intake.pictures import cleaning, straightening
from invoices.intake.pictures.cleaning import Pixels
from invoices.intake.pictures.opening import open_page
from invoices.intake.pictures.spelling import respelled, tidied
from invoices.intake.pictures.strips import Strip, Style, strips_of
from invoices.intake.pictures.tesseract import LANGUAGES, Tesseract
from invoices.intake.pictures.voting import agreed

LONGEST_SIDE = 2600  # pixels
LETTER = 20  # pixels: pages are enlarged until their letters are this high
SAMPLE = 6  # strips
LEGIBLE, SURE = 0.72, 0.9
PLAIN, WIDE = Style(26), Style(34, stretch=1.15)
# The models of other languages make other mistakes in figures, so a vote among them mends more.
SOFT = Style(20, 1.2, blur=0.03, darker=1.6)
FOR_FAINT_PRINT = ((Style(17, darker=1.6), "eng"), (SOFT, "spa"), (SOFT._replace(stretch=1.35), "fra"))
MOST_AGAIN = 450  # letter heights of writing, in each of those looks

Reading = dict[Strip, list[Word]]


def read_picture(content: bytes, number: int, engine: Tesseract) -> Sheet:
    cv2.setNumThreads(0)
    picture = np.asarray(open_page(content, number, LONGEST_SIDE))
    corners, size = straightening.find_page(picture)
    if not size:
        return Sheet(number, picture.shape[1], picture.shape[0], is_picture=True)
    scale = min(max(LETTER / size, 0.6), 3000 / max(picture.shape))
    page = cleaning.cleaned(straightening.warped(picture, corners, scale), size * scale)
    strips, script, quarters = _upright(page, size * scale, engine)
    words = _words(strips, script, engine) if strips else ()
    return Sheet(number, page.shape[1], page.shape[0], tuple(words), is_picture=True, corners=turned(corners, quarters))


def _upright(page: Pixels, size: float, engine: Tesseract) -> tuple[list[Strip], str, int]:
    """A few lines tell the script, and whether the page needs two more quarter turns."""
    ways = {0: strips_of(page, size)}
    trials: dict[tuple[str, int], float] = {}
    for script, quarters in product(("eng", "rus", "chi_sim"), (0, 2)):
        if ways[0] and script in engine.languages and max(trials.values(), default=0) < LEGIBLE:
            if quarters not in ways:
                ways[quarters] = strips_of(cv2.rotate(page, cv2.ROTATE_180), size) or ways[0]
            sureness = _sureness(_look(engine, _sample(ways[quarters]), script, PLAIN))
            trials[script, quarters] = sureness - 0.08 * (script != "eng") - 0.05 * bool(quarters)
    script, quarters = max(trials, key=trials.__getitem__, default=("eng", 0))
    return ways[quarters], script, quarters


def _words(strips: Sequence[Strip], script: str, engine: Tesseract) -> Iterator[Word]:
    looks = {strip: [words] for strip, words in _look(engine, strips, script, PLAIN).items()}
    language = LANGUAGES.get(language_of(" ".join(word.text for each in looks.values() for word in each[0])), "eng")
    language = language if script == "eng" and language in engine.languages else "eng"
    again = [strip for strip in strips if _is_worth_another_look(looks[strip][0], language != "eng")]
    second = _look(engine, again, language, WIDE)
    for strip, words in second.items():
        looks[strip].append(words)
    own = second if language != "eng" else {}
    for style, other in FOR_FAINT_PRINT:
        model = other if script == "eng" and other in engine.languages else script
        unsure = [strip for strip in again if _is_unsure(agreed(looks[strip], own.get(strip)))]
        # Figures first, as far as the time allows.
        unsure.sort(key=lambda strip: not any(re.search(r"\d\d", word.text) for word in looks[strip][0]))
        within = (length < MOST_AGAIN for length in accumulate(strip.pixels.shape[1] / strip.size for strip in unsure))
        for strip, words in _look(engine, list(compress(unsure, within)), model, style).items():
            looks[strip].append(words)
    for strip in strips:
        yield from map(respelled, tidied(agreed(looks[strip], own.get(strip))))


def _is_unsure(words: list[Word]) -> bool:
    return not words or any((word.sure < 0.8 and len(word.text) > 1) or word.also for word in words)


def _is_worth_another_look(words: list[Word], in_own_language: bool) -> bool:
    """English misses accents without a qualm, and is sure of an O that is a nought."""
    text = "".join(word.text for word in words)
    has_letters = sum(map(str.isalpha, text)) > 2
    is_code = any(re.search(r"[A-Z]\d{3}|\d{3}[A-Z]", word.text) for word in words)
    return not words or min(word.sure for word in words) < SURE or is_code or (in_own_language and has_letters)


def _sample(strips: Sequence[Strip]) -> list[Strip]:
    wordy = [strip for strip in strips if 7 < strip.pixels.shape[1] / strip.size < 35] or list(strips)
    return sorted(wordy, key=lambda strip: -strip.pixels.shape[1])[: 2 * SAMPLE : 2]


def _sureness(reading: Reading) -> float:
    words = [word for each in reading.values() for word in each]
    return sum(word.sure * (word.right - word.left) for word in words) / sum(
        strip.pixels.shape[1] * 0.9 for strip in reading
    )


def _look(engine: Tesseract, strips: Sequence[Strip], language: str, style: Style) -> Reading:
    if not strips:
        return {}
    size, stretch, *_ = style
    pictures = [strip.drawn(style) for strip in strips]
    # A lone sign is dropped as a speck, so it is shown three times over.
    copies = [3 if strip.pixels.shape[1] < 1.9 * strip.size else 1 for strip in strips]
    reading: Reading = {strip: [] for strip in strips}
    for found in engine.read([np.tile(*each) for each in zip(pictures, copies, strict=True)], language):
        strip, text = strips[found.line], unicodedata.normalize("NFKC", found.text)
        left, right = (strip.left + (x - size // 2) * strip.size / size / stretch for x in (found.left, found.right))
        if copies[found.line] > 1:
            left, right, text = strip.left, strip.right, re.sub(r"^(.+?)\1+.?\1$", r"\1", text)
        top, bottom = strip.baseline - 1.25 * strip.size, strip.baseline + strip.size / 3
        left, right = (round(min(max(x, strip.left), strip.right), 1) for x in (left, right))
        reading[strip].append(Word(text, left, round(top, 1), right, round(bottom, 1), round(found.sure, 2)))
    for strip, count in zip(strips, copies, strict=True):
        reading[strip] = _commonest(reading[strip]) if count > 1 else _apart(reading[strip])
    return {strip: tidied(words) for strip, words in reading.items()}


def _apart(words: list[Word]) -> list[Word]:
    """The engine sometimes stretches a word's box over the next."""
    return [
        replace(word, right=max(following.left - word.height / 5, word.left + 1))
        if word.right > following.left
        else word
        for word, following in pairwise(words)
    ] + words[-1:]


def _commonest(copies: list[Word]) -> list[Word]:
    return sorted(copies, key=lambda word: -sum(other.sure + 0.3 for other in copies if other.text == word.text))[:1]
