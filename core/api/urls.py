from django.urls import path
from rest_framework.routers import SimpleRouter

from core.api.audit import AuditViewSet
from core.api.people import ColleagueViewSet, MeView, TokenViewSet
from core.api.profile import ProfileView
from core.imports.api import urlpatterns as import_routes
from core.webhooks.api import DeliveryViewSet, WebhookViewSet

router = SimpleRouter()
router.register("audit", AuditViewSet)
router.register("colleagues", ColleagueViewSet)
router.register("tokens", TokenViewSet)
router.register("webhooks", WebhookViewSet)
router.register("webhook-deliveries", DeliveryViewSet)

urlpatterns = [
    path("me/", MeView.as_view(), name="me"),
    path("profile/", ProfileView.as_view(), name="profile"),
    *router.urls,
    *import_routes,
]
