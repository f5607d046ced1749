class StartError(Exception):
    """Backdesk cannot start. The message is one line that tells the operator why, and what to do."""
