"""The baselines. They do without authentication, use a narrow table, and come first among the routes."""

from django.contrib import admin
from django.db import transaction
from django.http import JsonResponse
from django.urls import path
from rest_framework.response import Response
from rest_framework.views import APIView

from config import urls
from core.api.paging import IdCursorPagination
from hotel.models import Room

# So that a list shows a full page at both of the sizes that are compared, and only the table behind it differs.
for model_admin in admin.site._registry.values():
    model_admin.list_per_page = IdCursorPagination.page_size = 10


class Bare(APIView):
    authentication_classes = permission_classes = ()

    def get(self, request, pk):
        return Response({"number": Room.objects.get(pk=pk).number})

    def post(self, request, pk):
        with transaction.atomic():
            room = Room.objects.select_for_update().get(pk=pk)
            room.status = request.data["status"]
            room.save(update_fields=["status"])
        return Response({"status": room.status})


def plain(request, pk):
    return JsonResponse({"number": Room.objects.get(pk=pk).number})


urlpatterns = [path("bare/<int:pk>/", Bare.as_view()), path("plain/<int:pk>/", plain), *urls.urlpatterns]
