"""The hotel's rules as pure functions. Times here are minutes after midnight on the hotel's wall clock."""
