"""What each country's ordinary shops stock and charge, from their price lists."""
