from rest_framework.routers import SimpleRouter

from hotel.api.approvals import ApprovalViewSet
from hotel.api.reservations import ReservationViewSet
from hotel.api.tasks import TaskViewSet
from hotel.chat.routes import urlpatterns as chat_routes

router = SimpleRouter()
router.register("approvals", ApprovalViewSet)
router.register("reservations", ReservationViewSet)
router.register("tasks", TaskViewSet)

urlpatterns = [
    *chat_routes,
    # A reference may hold a slash, so a reservation's actions must be tried before the reservation itself.
    *reversed(router.urls),
]
