"""Reads one picture twice, in its own language, and keeps the surer word of each pair."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from invoices.intake.pages.sheets import Sheet, Word, overlap, turned
from invoices.intake.pages.words import language_of
from invoices.intake.pictures import cleaning, straightening
from invoices.intake.pictures.opening import open_page
from invoices.intake.pictures.spelling import tidied
from invoices.intake.pictures.strips import Strip, lay_out, pitch, strips_of
from invoices.intake.pictures.tesseract import LANGUAGES, Tesseract

LONGEST_SIDE = 2600  # pixels
LETTER = 20  # pixels: pages are enlarged until their letters are this high
SAMPLE = 6  # strips
LEGIBLE = 0.72

Reading = dict[Strip, list[Word]]


def read_picture(content: bytes, number: int, engine: Tesseract) -> Sheet:
    cv2.setNumThreads(0)
    picture = np.asarray(open_page(content, number, LONGEST_SIDE))
    corners, size = straightening.find_page(picture)
    if not size:
        return Sheet(number, *picture.shape[::-1], is_picture=True)
    scale = min(max(LETTER / size, 0.6), 3000 / max(picture.shape))
    page = cleaning.cleaned(straightening.warped(picture, corners, scale), size * scale)
    ways = {0: strips_of(page, size * scale)}
    if not ways[0]:
        return Sheet(number, *page.shape[::-1], is_picture=True, corners=corners)
    # A few lines tell the script, and which way is up.
    trials: dict[tuple[str, int], float] = {}
    for script, quarters in ((one, two) for one in ("eng", "rus", "chi_sim") for two in (0, 2)):
        if script in engine.languages and max(trials.values(), default=0) < LEGIBLE:
            if quarters not in ways:
                ways[quarters] = strips_of(cv2.rotate(page, cv2.ROTATE_180), size * scale) or ways[0]
            sample = _sample(ways[quarters])
            trials[script, quarters] = _sureness(_look(engine, sample, script, 24)) - 0.08 * (script != "eng")
    script, quarters = max(trials, key=trials.__getitem__)
    strips = ways[quarters]
    first = _look(engine, strips, script, 24)
    own = LANGUAGES[language_of(" ".join(word.text for words in first.values() for word in words))]
    language = "eng" if script != "eng" or own not in engine.languages else own
    second = _look(engine, strips, language, 32, 1.12)
    words = (word for strip in strips for word in tidied(_surer(first[strip], second[strip], language != "eng")))
    return Sheet(number, *page.shape[::-1], tuple(words), is_picture=True, corners=turned(corners, quarters))


def _sample(strips: Sequence[Strip]) -> list[Strip]:
    wordy = [strip for strip in strips if 7 < strip.pixels.shape[1] / strip.size < 35] or list(strips)
    return sorted(wordy, key=lambda strip: -strip.pixels.shape[1])[: 2 * SAMPLE : 2]


def _sureness(reading: Reading) -> float:
    words = [word for each in reading.values() for word in each]
    return sum(word.sure * (word.right - word.left) for word in words) / sum(
        strip.pixels.shape[1] * 0.9 for strip in reading
    )


def _look(engine: Tesseract, strips: Sequence[Strip], language: str, size: int, stretch: float = 1) -> Reading:
    picture, laid = lay_out(strips, size, stretch)
    reading: Reading = {strip: [] for strip in strips}
    for found in engine.read(cv2.imencode(".pgm", picture)[1].tobytes(), language):
        line = [one for one in laid if one.line == found.middle // pitch(size)]
        one = max(line, key=lambda one: min(one.right, found.right) - max(one.left, found.left), default=None)
        if one and overlap(one, found) > 0:
            strip = one.strip
            left, right = (strip.left + (min(max(x, one.left), one.right) - one.left) / one.scale for x in found[1:3])
            edges = (
                round(x, 1) for x in (left, strip.baseline - 1.25 * strip.size, right, strip.baseline + strip.size / 3)
            )
            text = unicodedata.normalize("NFKC", found.text)
            reading[strip].append(Word(text, *edges, sure=round(found.sure, 2)))  # type: ignore[arg-type,misc]
    return reading


def _surer(first: list[Word], second: list[Word], second_is_own: bool) -> list[Word]:
    """Word by word where both looks part the strip alike, and else run by run."""
    runs: list[tuple[list[Word], list[Word]]] = []
    reach = -1.0
    for side, word in sorted(
        [*((0, word) for word in first), *((1, word) for word in second)], key=lambda one: one[1].left
    ):
        if word.left > reach - 0.15 * word.height:
            runs.append(([], []))
        runs[-1][side].append(word)
        reach = max(reach, word.right)
    words = []
    for one, two in runs:
        pairs = [([a], [b]) for a, b in zip(one, two, strict=True)] if len(one) == len(two) else [(one, two)]
        for pair in pairs:
            other, best = sorted(
                pair, key=lambda run: _merit(run) + 0.12 * (second_is_own and run is pair[1] and _is_wordy(run))
            )
            also = "".join(word.text for word in other)
            differs = len(best) == 1 and re.sub(r"\D", "", also) not in ("", re.sub(r"\D", "", best[0].text))
            words += [replace(best[0], also=also)] if differs else best
    return words


def _is_wordy(run: list[Word]) -> bool:
    return not any(sign.isdigit() for word in run for sign in word.text)


def _merit(run: list[Word]) -> float:
    if not run:
        return 0.15
    is_amount = len(run) == 1 and re.fullmatch(r"\D{0,3}\d[\d.,]*[.,]\d\d-?", run[0].text)
    return sum(word.sure * len(word.text) for word in run) / sum(len(word.text) for word in run) + 0.1 * bool(is_amount)
