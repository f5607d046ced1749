"""The built-in planner. What it knows of a language is in that language's folder in `core/languages`."""
