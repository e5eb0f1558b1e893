"""Sections 2 and 3.3: FlavorGraph with wine, and its embedding."""
