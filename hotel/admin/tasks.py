"""The work list for housekeeping, maintenance and the desk."""

from collections import Counter

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from core.access import holders
from core.console import (
    Part,
    Shown,
    page,
    refusals_as_messages,
    refuse_if_stale,
    refuse_repeat,
    seen_field_of,
    show,
    signed_in,
)
from core.models import User
from hotel.admin.forms import posted
from hotel.models import Task
from hotel.selectors.rooms import rooms_in_order
from hotel.selectors.tasks import by_urgency, permission_for, tasks_for
from hotel.services.locks import lock_hotel
from hotel.services.staff_tasks import add_task, plan_task, transition_task

SHOWN = 200
RECENT = 10


class PlanForm(forms.Form):
    owner = forms.ModelChoiceField(User.objects.filter(is_active=True), required=False)
    due_at = forms.DateTimeField(label="Deadline")


class NewTaskForm(PlanForm):
    kind = forms.ChoiceField(choices=Task.Kind.choices)
    room = forms.CharField(required=False)
    note = forms.CharField(label="What is to be done", max_length=2000)
    due_at = forms.DateTimeField(label="Deadline", required=False)


class TransitionForm(forms.Form):
    status = forms.ChoiceField(choices=Task.Status.choices)


@page("tasks/", name="hotel_tasks", needs="hotel.view_task")
def tasks(request: HttpRequest) -> HttpResponse:
    user, now, view = signed_in(request), timezone.now(), request.GET.get("view", "")
    kinds = [kind for kind in Task.Kind if user.has_perm(permission_for(kind))]
    visible = tasks_for(user)
    active = list(visible.active().values_list("kind", "owner"))
    counts = Counter(kind for kind, _ in active) + Counter("mine" for _, owner in active if owner == user.pk)
    counts[""] = len(active)
    if view in kinds:
        visible = visible.filter(kind=view)
    elif view == "mine":
        visible = visible.filter(owner=user)
    else:
        view = ""
    colleagues = list(holders("hotel.change_task"))
    owners = {kind: [who for who in colleagues if who.has_perm(permission_for(kind))] for kind in kinds}
    tabs = {"": "All", "mine": "Mine"} | {kind.value: kind.label for kind in kinds}
    return show(
        request,
        "hotel/tasks.html",
        "Tasks",
        now=now,
        view=view,
        tabs=[(name, label, counts[name]) for name, label in tabs.items()],
        tasks=[
            (task, owners[Task.Kind(task.kind)], seen_field_of(_plan_of(task)))
            for task in by_urgency(visible.active())[:SHOWN]
        ],
        not_shown=max(0, counts[view] - SHOWN),
        closed=visible.exclude(closed_at=None).order_by("-closed_at")[:RECENT],
        kinds=kinds,
        colleagues=colleagues,
        rooms=rooms_in_order(),
    )


@page("tasks/add/", name="hotel_task_add", needs="hotel.add_task")
@require_POST
def add(request: HttpRequest) -> HttpResponse:
    with refusals_as_messages(request), transaction.atomic():
        add_task(actor=signed_in(request), now=timezone.now(), **posted(NewTaskForm, request))
        refuse_repeat(request, "That task is on the list already.")
        messages.success(request, "The task is on the list.")
    return _back(request)


@page("tasks/<int:task_id>/transition/", name="hotel_task_transition", needs="hotel.change_task")
@require_POST
def transition(request: HttpRequest, task_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        status = posted(TransitionForm, request)["status"]
        transition_task(task_id=task_id, status=status, actor=signed_in(request), now=timezone.now())
    return _back(request)


@page("tasks/<int:task_id>/plan/", name="hotel_task_plan", needs="hotel.change_task")
@require_POST
def plan(request: HttpRequest, task_id: int) -> HttpResponse:
    with refusals_as_messages(request), transaction.atomic():
        lock_hotel()
        if task := tasks_for(signed_in(request)).filter(pk=task_id).first():
            refuse_if_stale(request, _plan_of(task), task)
        plan_task(task_id=task_id, actor=signed_in(request), now=timezone.now(), **posted(PlanForm, request))
    return _back(request)


def _plan_of(task: Task) -> Shown:
    due = timezone.localtime(task.due_at)
    owner = Part.one("owner", "Owner", task.owner_id, task.owner or "Nobody")
    return Shown([owner, Part.one("due_at", "Deadline", f"{due:%Y-%m-%dT%H:%M}", date_format(due, "j M, H:i"))])


def _back(request: HttpRequest) -> HttpResponse:
    view = request.POST.get("view")
    return redirect(reverse("admin:hotel_tasks") + (f"?{urlencode({'view': view})}" if view else ""))
