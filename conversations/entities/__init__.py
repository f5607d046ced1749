"""What a conversation has spoken of, and what "the other one" means in it."""
