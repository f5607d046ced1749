from django.urls import path
from rest_framework.routers import SimpleRouter

from hotel.chat import guest_api, inbox_api, links_api

router = SimpleRouter()
router.register("conversations", inbox_api.ConversationViewSet, "conversation")

urlpatterns = [
    path("chat/messages/", guest_api.MessagesView.as_view(), name="chat-messages"),
    path("chat/stay/", guest_api.StayView.as_view(), name="chat-stay"),
    path("chat/language/", guest_api.LanguageView.as_view(), name="chat-language"),
    path("reservations/<path:reference>/guest-link/", links_api.GuestLinkView.as_view(), name="guest-link"),
    path("reservations/<path:reference>/guest-link/revoke/", links_api.RevokeView.as_view(), name="guest-link-revoke"),
    *router.urls,
]
