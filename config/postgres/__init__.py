"""The embedded PostgreSQL: a real server that lives in the state folder and runs while a command needs it."""
