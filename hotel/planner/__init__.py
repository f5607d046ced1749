"""The built-in guest planner: from what the reader makes of a message to tool calls. It reads no rows itself."""

from hotel.planner.policy import decide

__all__ = ["decide"]
