from django.urls import path

from hotel.chat.page import chat_page

urlpatterns = [path("chat/", chat_page, name="guest-chat")]
