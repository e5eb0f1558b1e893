"""The model's part `names`: producers, brands and cuvées, and what the other words on labels tell."""
