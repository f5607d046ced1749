"""What `backdesk up` does: start the database, the worker and the web server, and keep them working."""
