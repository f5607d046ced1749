"""Which planner, memory and worker are in use, how they fare, and what to fix."""
