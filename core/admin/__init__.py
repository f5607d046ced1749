from django.contrib import admin
from django.contrib.auth.models import Group
from django_q.models import Failure, OrmQ, Schedule, Success

import core.admin.audit
import core.admin.people
import core.admin.profile
import core.imports.admin
import core.webhooks.admin  # noqa: F401

# Roles replace groups, and django-q2's editor would let a console user run any Python function.
for model in (Group, Schedule, Success, Failure, OrmQ):
    if admin.site.is_registered(model):
        admin.site.unregister(model)
