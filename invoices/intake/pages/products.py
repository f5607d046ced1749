"""The arithmetic of one row: which of its figures, multiplied, give its amount."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise, permutations

from invoices.intake.pages.figures import Figure

MOST_FIGURES = 11
HALF_A_CENT = 0.0051
# How well a figure suits a part in the sum, by where it stands: "quantity", "price", "discount" or "tax".
Suits = Callable[[Figure, str], float]


@dataclass(frozen=True)
class Step:
    """What is done to quantity × price."""

    cost: float  # how rare it is, and so how easily it holds by chance
    factor: float = 1.0
    less: float = 0.0
    figures: tuple[Figure, ...] = ()
    kind: str = ""  # "per" so many, "discount", "times" a third figure, or "tax"


@dataclass(frozen=True)
class Product:
    """Without a quantity, the amount is a percentage of the price, as a commission is."""

    score: float
    amount: Decimal
    quantity: Decimal | None
    price: Decimal
    quantity_figure: Figure
    price_figure: Figure
    step: Step

    @property
    def figures(self) -> tuple[Figure, ...]:
        return self.quantity_figure, self.price_figure, *self.step.figures


def best_product(row: Sequence[Figure], amount: Figure, suits: Suits) -> Product | None:
    others = [figure for figure in row if figure is not amount][-MOST_FIGURES:]
    if len(others) < 2 or not amount.value:
        return None
    steps = list(_steps(others, suits))
    found = (
        product
        for quantity, price in permutations(others, 2)
        if not price.is_percent and (score := suits(quantity, "quantity") + suits(price, "price")) > -3
        for product in _products(quantity, price, amount, steps, score)
    )
    return max((product for product in found if product.score > 0), key=lambda product: product.score, default=None)


def _products(quantity: Figure, price: Figure, amount: Figure, steps: list[Step], score: float) -> Iterator[Product]:
    if quantity.is_percent:
        steps = [Step(0.5, 0.01)]
    for (q, count), (p, each), (a, size) in (
        (one, two, three)
        for one in enumerate(quantity.sizes)
        for two in enumerate(price.sizes)
        for three in enumerate(amount.sizes)
    ):
        gross = count * each
        for step in steps:
            gap = abs(gross * step.factor - step.less - size)
            if gap > 0.004 * size + 2 * HALF_A_CENT or quantity in step.figures or price in step.figures:
                continue
            # The price may have been rounded for print, or after its discount.
            rounded_price = count * min(step.factor, 1) * 10 ** -(2 if step.figures else max(price.decimals, 2)) / 2
            if gap <= HALF_A_CENT * (1 if amount.decimals else 100):
                doubt = 0.0
            elif gap <= rounded_price + 2 * HALF_A_CENT and count != 1:
                doubt = 1.2
            else:
                continue
            worth = (
                2.5
                + 0.15 * (quantity.left < price.left)
                + score
                - step.cost
                - doubt
                - 1.1 * (bool(q) + bool(p) + bool(a))
            )
            counted = None if quantity.is_percent else quantity.values[q]
            yield Product(worth, amount.values[a], counted, price.values[p], quantity, price, step)


def _steps(figures: Sequence[Figure], suits: Suits) -> Iterator[Step]:
    yield Step(0)
    yield Step(1.2, 0.01, kind="per")  # also a price in cents
    yield Step(1.8, 0.001, kind="per")
    percents = []
    for figure in figures:
        size, as_discount = figure.sizes[0], suits(figure, "discount")
        if not size or figure.in_prose:
            continue
        if size < 100 and as_discount > -1:
            percents.append(figure)
            yield Step(1.2 - as_discount / 2, 1 - size / 100, figures=(figure,), kind="discount")
        if figure.is_money and as_discount > -1:
            yield Step(1.8 - as_discount / 1.5, less=size, figures=(figure,), kind="discount")
        if size < 30 and (as_tax := suits(figure, "tax")) > 0:
            yield Step(3 - as_tax / 2, 1 + size / 100, figures=(figure,), kind="tax")
        if size > 1 and not figure.is_percent:
            yield Step(2.2, size, figures=(figure,), kind="times")
            if size in (10, 100, 1000):
                yield Step(0.8, 1 / size, figures=(figure,), kind="per")
    for first, second in pairwise(percents):
        factor = (1 - first.sizes[0] / 100) * (1 - second.sizes[0] / 100)
        yield Step(3 - suits(second, "discount") / 2, factor, figures=(first, second), kind="discount")
