"""What the books add up to: the figures behind the charts, a vendor's timeline, a dispute note. All read-only."""
