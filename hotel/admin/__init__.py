from hotel.admin import approvals, stays, tasks
from hotel.chat import pages as chat_pages

__all__ = ["approvals", "chat_pages", "stays", "tasks"]
