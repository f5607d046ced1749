"""What is left to bill on orders."""

from decimal import Decimal

from django.db.models import F, QuerySet
from pydantic import Field

from conversations.agent import Found, Part, Say
from invoices.assistant.entities import order_entity
from invoices.assistant.tools.scope import Desk, OfVendors, Turn
from invoices.models import Order, OrderLine
from invoices.rules.facts import OrderFacts
from invoices.rules.keys import key
from invoices.rules.money import figure, rounded, total, written
from invoices.selectors.orders import order_facts, with_balances

MOST_ORDERS = 10
MOST_LINES = 20


class OrderBalance(OfVendors):
    """What is ordered, billed and left on one order, or on the open orders of these vendors."""

    order: str = Field("", max_length=100, description="Its number.")


def orders_numbered(number: str) -> QuerySet[Order]:
    exact = Order.objects.filter(number_key=key(number))
    return exact if exact.exists() or not number.isdecimal() else Order.objects.filter(number__regex=rf"\D{number}$")


def order_balance(turn: Turn, asked: OrderBalance) -> Found:
    desk = Desk(turn, "invoices.view_order")
    vendors = desk.vendors(asked.vendors)
    if asked.order:
        rows = orders_numbered(asked.order)
    else:
        lines = with_balances(OrderLine.objects.filter(order__status=Order.Status.OPEN)).filter(
            quantity__gt=F("billed")
        )
        rows = Order.objects.filter(id__in=lines.values("order_id"), **({"vendor__in": vendors} if vendors else {}))
    owners = {
        order.pk: order.vendor for order in rows.select_related("vendor").order_by("-order_date", "-id")[:MOST_ORDERS]
    }
    orders = order_facts(Order.objects.filter(id__in=owners))
    if not orders:
        whom = [vendor.name for vendor in vendors] or Say("whom.all")
        missing = Say("orders.unknown" if asked.order else "orders.none", {"number": asked.order, "whom": whom})
        return Found({"orders": []}, [missing], desk.about(vendors))
    entities = [order_entity(order.id, order.number) for order in orders]
    facts = [_balance(order) | {"vendor": owners[order.id].name} for order in orders]
    parts: list[Part] = [
        Say("orders.balance", facts[0])
        if len(facts) == 1
        else Say("orders.open", {"items": desk.listed([Say("orders.item", values) for values in facts])})
    ]
    if len(orders) == 1:
        for line in orders[0].lines[:MOST_LINES]:
            counts = {name: figure(getattr(line, name)) for name in ("quantity", "billed", "received", "left")}
            parts.append(
                Say(
                    "orders.line_received" if line.needs_receipt else "orders.line", counts | {"item": line.description}
                )
            )
        parts += [Say("orders.closed")] if orders[0].lines[0].closed else []
    elif len(orders) == MOST_ORDERS:
        parts.append(Say("orders.newest", {"count": MOST_ORDERS}))
    cells = [[values[name] for name in ("number", "vendor", "ordered", "billed", "left")] for values in facts]
    table = desk.table("order vendor ordered billed left", cells, links=[entity.url for entity in entities])
    about = desk.about(vendors or list(owners.values())[: len(orders) == 1])
    return Found({"orders": facts}, [*parts, *(table or desk.links(entities))], [*about, *entities])


def _balance(order: OrderFacts) -> dict[str, str]:
    """At the order's prices, before tax."""

    def worth(quantity: str) -> str:
        amount: Decimal = total(getattr(line, quantity) * line.unit_price for line in order.lines)
        return written(rounded(amount, order.currency), order.currency)

    return {"number": order.number, "ordered": worth("quantity"), "billed": worth("billed"), "left": worth("left")}
