"""The guard against stale forms.

A form that edits a record carries, in one hidden field, the values that its page showed. When it comes back, those are
compared with the record under the lock that the record's service takes. If they differ, nothing is saved: the person
gets a list of the changes, and the form with both sets of edits in it, to save again.

`ConsoleAdmin` does all this by itself. A page of settings calls `edit_settings`. Any other form includes
`seen_field` or `seen_field_of`, and its view calls `refuse_if_stale`.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.core.signing import BadSignature, Signer
from django.db import models, transaction
from django.http import HttpRequest, QueryDict
from django.utils.html import format_html

from core.console.shown import Part, Sent, Shown
from core.console.unsent import REPLACE, SEEN, Change, Stale, tell_of_merge
from core.errors import Refusal
from core.models import AuditEntry

Form = TypeVar("Form", bound=forms.BaseForm)
Record = models.Model | type[models.Model]  # a class stands for any row of it


def seen_field(request: HttpRequest, shown: Callable[[], Shown]) -> str:
    """The hidden field of a page's form. A form that comes back unsaved keeps the one that it was sent with."""
    if request.method != "POST":
        return _hidden(_seal(shown(), _last_entry()))
    hidden, stale = _hidden(request.POST.get(SEEN, "")), vars(request).get("stale")
    if REPLACE not in request.POST and not (stale and stale.clashes):
        return hidden
    tick = '{}<label class="bd-note warn bd-replace"><input type="checkbox" name="{}"{}> {}</label>'
    words = "Where we both changed the same thing, save mine"
    return format_html(tick, hidden, REPLACE, " checked" * (REPLACE in request.POST), words)


def seen_field_of(shown: Shown) -> str:
    """For the small forms of a list. It costs no query, and stays the same until the record changes."""
    return _hidden(_seal(shown, None))


def refuse_if_stale(request: HttpRequest, shown: Shown, record: Record) -> None:
    """Call it under the record's lock, with what the form would show now. The merged form replaces `request.POST`."""
    if not request.POST.get(SEEN):
        return  # a program, which saw no page
    try:
        seen = _signer().unsign_object(request.POST[SEEN])
    except BadSignature:
        seen = {"sent": {}, "texts": {}, "row_ids": {}, "since": None}  # nothing in it can be relied on
    merged, changes = _merge(dict(request.POST.lists()), seen, shown)
    if changes:
        offered = QueryDict(mutable=True)
        sealed = _seal(shown, _last_entry(), [change.clashes_in for change in changes if change.clashes_in])
        for name, values in (merged | {SEEN: [sealed]}).items():
            offered.setlist(name, values)
        request.POST = offered  # type: ignore[assignment]
        stale = vars(request)["stale"] = Stale(changes, _who(record, seen["since"]))
        raise stale


def edit_settings(
    request: HttpRequest,
    build: Callable[[QueryDict | None], Form],
    *,
    record: Record,
    lock: Callable[[], object],
    save: Callable[[Form], object],
) -> Form | None:
    """The form to show, whose template includes `{{ form.seen }}`; or None, once it is saved.

    Each setting stands by itself, so edits that do not clash are saved at once, and the changes are listed afterwards.
    `build` reads the record afresh. `lock` takes the lock that the service in `save` takes first.
    """
    if request.method == "POST":
        try:
            with transaction.atomic():
                lock()
                try:
                    refuse_if_stale(request, Shown.by(build(None)), record)
                except Stale as stale:
                    if stale.clashes:
                        raise
                if (form := build(request.POST)).is_valid():
                    save(form)
                    tell_of_merge(request)
                    return None
        except Stale:
            pass  # the page lists the changes
        except Refusal as refusal:
            messages.error(request, refusal.message)
    form = build(request.POST if request.method == "POST" else None)
    vars(form)["seen"] = seen_field(request, lambda: Shown.by(form))
    return form


def _merge(posted: Sent, seen: dict[str, Any], shown: Shown) -> tuple[Sent, list[Change]]:
    """The person's edits on top of the record as it is now, and what they have not yet seen of it."""
    before, texts, changes = seen["sent"], seen["texts"], []
    # A clash stands until the person ticks that theirs is to win, so a second click overwrites nothing.
    unsettled = dict.fromkeys(() if posted.pop(REPLACE, None) else seen.get("clashes", ()))
    for prefix, ids in shown.row_ids.items():
        old_ids = seen["row_ids"].get(prefix, ids)
        if ids != old_ids:
            posted, before, texts = (_renumbered(each, prefix, old_ids, ids) for each in (posted, before, texts))
            unsettled = _renumbered(unsettled, prefix, old_ids, ids)
            posted |= _row_counts(posted, prefix, old_ids, ids)
            changes += _rows_changed(shown, prefix, old_ids, ids)
    merged = dict(posted)
    for part in shown.parts:
        was, now = part.within(before), part.within(part.sent)
        if was == now and part.name not in unsettled:
            continue
        mine = was if part.is_fixed else part.within(posted)
        if mine == now:
            continue  # both made the same change, or this form was sent twice
        clashes = mine != was and not part.is_set
        if not clashes:
            for name in mine:
                merged.pop(name, None)
            merged |= _ticks(part, was, now, mine) if part.is_set else part.sent
        if part.name in texts or not part.row:  # a new row is listed whole
            label = f"{part.row}, {part.label.lower()}" if part.row else part.label
            old_text = texts.get(part.name, "") if was != now else ""
            changes.append(Change(label, old_text, part.text, part.name if clashes else ""))
    return merged, changes


def _ticks(part: Part, *versions: Sent) -> Sent:
    was, now, mine = (set(version.get(part.name, ())) for version in versions)
    return {part.name: sorted((now - (was - mine)) | (mine - was))}


def _renumbered(data: dict[str, Any], prefix: str, old_ids: list[str], ids: list[str]) -> dict[str, Any]:
    """A formset names its inputs by position. Rows move to where their records are now, and new ones follow those."""
    places, moved = {row_id: place for place, row_id in enumerate(ids)}, {}
    for name, value in data.items():
        if not (found := re.fullmatch(rf"{re.escape(prefix)}-(\d{{1,6}})-(.+)", name)):
            moved[name] = value
            continue
        old = int(found[1])
        place = places.get(old_ids[old]) if old < len(old_ids) else old - len(old_ids) + len(ids)
        if place is not None:
            moved[f"{prefix}-{place}-{found[2]}"] = value
    return moved


def _row_counts(posted: Sent, prefix: str, old_ids: list[str], ids: list[str]) -> Sent:
    total = "".join(posted.get(f"{prefix}-TOTAL_FORMS", ()))[:6]
    added = max(int(total) - len(old_ids), 0) if total.isdecimal() else 0
    counts = {f"{prefix}-INITIAL_FORMS": [str(len(ids))], f"{prefix}-TOTAL_FORMS": [str(len(ids) + added)]}
    return counts | {f"{prefix}-{place}-id": [row_id] for place, row_id in enumerate(ids)}


def _rows_changed(shown: Shown, prefix: str, old_ids: list[str], ids: list[str]) -> list[Change]:
    changes = [Change(f"Row {place}", "", "removed") for place, row_id in enumerate(old_ids, 1) if row_id not in ids]
    for place, row_id in enumerate(ids):
        if row_id not in old_ids:
            parts = [part for part in shown.parts if part.name.startswith(f"{prefix}-{place}-")]
            text = ", ".join(f"{part.label.lower()} {part.text}" for part in parts if part.text)
            changes.append(Change(parts[0].row, "", text))
    return changes or [Change(prefix.capitalize(), "", "in another order")]


def _who(record: Record, since: int | None) -> list[str]:
    if since is None:
        return []
    entries = AuditEntry.objects.filter(id__gt=since, target_type=record._meta.label_lower).exclude(actor=None)
    if isinstance(record, models.Model):
        entries = entries.filter(target_id=record.pk)
    return sorted({str(entry.actor) for entry in entries.select_related("actor")})


def _last_entry() -> int:
    return AuditEntry.objects.aggregate(last=models.Max("id", default=0))["last"]


def _signer() -> Signer:
    return Signer(salt=__name__)


def _seal(shown: Shown, since: int | None, clashes: Sequence[str] = ()) -> str:
    texts = {part.name: part.text for part in shown.parts}
    seen = {"sent": shown.sent, "texts": texts, "row_ids": shown.row_ids, "since": since, "clashes": list(clashes)}
    return _signer().sign_object(seen, compress=True)


def _hidden(value: str) -> str:
    return format_html('<input type="hidden" name="{}" value="{}">', SEEN, value)
