"""What a prompt is told of the past: the last few messages, warm entities, fragments and the user's own memories."""
