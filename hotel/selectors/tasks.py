from django.db.models import Case, When

from core.models import User
from hotel.models import Task
from hotel.models.tasks import TaskQuerySet


def permission_for(kind: str) -> str:
    """What it takes to see tasks of this kind."""
    at_desk = kind in (Task.Kind.DESK, Task.Kind.EMERGENCY)
    return "hotel.handle_desk_tasks" if at_desk else "hotel.view_task"


def tasks_for(user: User) -> TaskQuerySet:
    kinds = [kind for kind in Task.Kind if user.has_perm(permission_for(kind))]
    return Task.objects.filter(kind__in=kinds).select_related("stay", "room", "owner")


def by_urgency(tasks: TaskQuerySet) -> TaskQuerySet:
    """Emergencies, then by deadline."""
    return tasks.order_by(Case(When(kind=Task.Kind.EMERGENCY, then=0), default=1), "due_at", "id")
