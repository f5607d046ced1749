from collections import Counter
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.views import StaffViewSet
from hotel.api.fields import colleague, example
from hotel.models import Task
from hotel.selectors import stay_by_reference
from hotel.selectors.tasks import tasks_for
from hotel.services.staff_tasks import add_task, plan_task, transition_task


class TaskItemSerializer(serializers.Serializer[Any]):
    item = serializers.CharField(max_length=60)
    quantity = serializers.IntegerField(min_value=1, max_value=1000, default=1)


class TaskSerializer(serializers.ModelSerializer[Task]):
    reservation = serializers.CharField(source="stay.reference", allow_null=True)
    room = serializers.CharField(source="room.number", allow_null=True)
    items = TaskItemSerializer(many=True)
    owner = colleague(read_only=True)

    class Meta:
        model = Task
        fields = [
            "id",
            "reservation",
            "room",
            "kind",
            "topic",
            "title",
            "items",
            "note",
            "status",
            "owner",
            "created_at",
            "due_at",
            "wanted_at",
            "false_alarm_at",
            "closed_at",
            "times_chased",
        ]


class TaskPlanSerializer(serializers.Serializer[Any]):
    owner = colleague(required=False)
    due_at = serializers.DateTimeField(required=False)


class NewTaskSerializer(TaskPlanSerializer):
    kind = serializers.ChoiceField(Task.Kind.choices)
    reservation = serializers.CharField(required=False, help_text="The guest is told when it is done.")
    room = serializers.CharField(required=False)
    items = TaskItemSerializer(many=True, required=False)
    note = serializers.CharField(required=False, allow_blank=True, max_length=2000)


class TaskTransitionSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(Task.Status.choices)


class TaskFilter(filters.FilterSet):
    reservation = filters.CharFilter(method="by_reservation", help_text="Leaves out routine turnover cleaning.")
    room = filters.CharFilter("room__number")
    owner = filters.CharFilter("owner__username")

    class Meta:
        model = Task
        fields = ["kind", "topic", "status"]

    def by_reservation(self, tasks: QuerySet[Task], _name: str, reference: str) -> QuerySet[Task]:
        return tasks.filter(stay__reference=reference).exclude(topic=Task.Topic.TURNOVER)


class TaskViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, StaffViewSet):
    """Work for housekeeping, maintenance and the desk. Desk tasks and emergencies are for the desk's roles only."""

    queryset = Task.objects.none()
    serializer_class = TaskSerializer
    filterset_class = TaskFilter
    needs = {
        "get": "hotel.view_task",
        "create": "hotel.add_task",
        "partial_update": "hotel.change_task",
        "transition": "hotel.change_task",
    }

    def get_queryset(self) -> QuerySet[Task]:
        return tasks_for(self.actor)

    @extend_schema(
        request=NewTaskSerializer,
        responses={201: TaskSerializer},
        examples=example("A repair", kind="maintenance", room="101", note="The blind sticks."),
    )
    def create(self, request: Request) -> Response:
        fields = self.valid(NewTaskSerializer)
        items: Counter[str] = Counter()
        for line in fields.pop("items", ()):
            items[line["item"]] += line["quantity"]
        stay_id = stay_by_reference(fields.pop("reservation")).pk if "reservation" in fields else None
        task = add_task(stay_id=stay_id, items=items, actor=self.actor, now=timezone.now(), **fields)
        return Response(TaskSerializer(task).data, 201)

    @extend_schema(request=TaskPlanSerializer, examples=example("Assign", owner="housekeeping1"))
    def partial_update(self, request: Request, pk: str) -> Response:
        task = plan_task(task_id=int(pk), actor=self.actor, now=timezone.now(), **self.valid(TaskPlanSerializer))
        return Response(TaskSerializer(task).data)

    @extend_schema(request=TaskTransitionSerializer, examples=example("Finish", status="done"))
    @action(detail=True, methods=["post"])
    def transition(self, request: Request, pk: str) -> Response:
        """409 if the task is closed or has that status already."""
        status = self.valid(TaskTransitionSerializer)["status"]
        task = transition_task(task_id=int(pk), status=status, actor=self.actor, now=timezone.now())
        return Response(TaskSerializer(task).data)
