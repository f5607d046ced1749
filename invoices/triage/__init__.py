"""What a person should look at first, why, and what may be approved together."""
