from hotel.admin import approvals, stays, tasks

__all__ = ["approvals", "stays", "tasks"]
