"""The planner that thinks with a language model. It chooses tools and parts; code words every status."""

from conversations.model_planner.planner import model_planner

__all__ = ["model_planner"]
