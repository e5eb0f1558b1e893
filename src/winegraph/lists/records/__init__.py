"""A list or a menu in a data file: JSON, YAML or XML."""
