"""The built-in guest planner: from a message and the guest's briefing to tool calls. It reads no rows itself."""

from hotel.planner.policy import plan

__all__ = ["plan"]
