"""WineGraph."""
