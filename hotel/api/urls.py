from rest_framework.routers import SimpleRouter

from hotel.api.approvals import ApprovalViewSet
from hotel.api.reservations import ReservationViewSet
from hotel.api.tasks import TaskViewSet

router = SimpleRouter()
router.register("approvals", ApprovalViewSet)
router.register("reservations", ReservationViewSet)
router.register("tasks", TaskViewSet)

urlpatterns = [
    # A reference may hold a slash, so a reservation's actions must be tried before the reservation itself.
    *reversed(router.urls),
]
