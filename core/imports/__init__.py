"""Loading spreadsheets into the apps. Each app declares its kinds as `KINDS` in its `imports` module."""
