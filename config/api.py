from config.status.api import urlpatterns

__all__ = ["urlpatterns"]
