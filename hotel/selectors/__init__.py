from hotel.selectors.stays import (
    approvals_of,
    find_room,
    find_stay,
    guest_tasks,
    open_offers,
    policy,
    stay_by_reference,
    today,
)

__all__ = [
    "approvals_of",
    "find_room",
    "find_stay",
    "guest_tasks",
    "open_offers",
    "policy",
    "stay_by_reference",
    "today",
]
