"""The suppliers' mailbox: an IMAP folder whose messages are kept, and taken in as invoices."""
