"""How documents come in: batches, emails, plain PDFs and scans, and the form that confirms them."""
