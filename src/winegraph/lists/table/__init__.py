"""A list or a menu in columns."""
