from hotel.selectors.stays import approvals_of, find_stay, guest_tasks, open_offers, policy, today

__all__ = ["approvals_of", "find_stay", "guest_tasks", "open_offers", "policy", "today"]
