from hotel.admin import approvals, board, handbook, policy, privacy, records, stays, tasks
from hotel.chat import pages as chat_pages

__all__ = ["approvals", "board", "chat_pages", "handbook", "policy", "privacy", "records", "stays", "tasks"]
