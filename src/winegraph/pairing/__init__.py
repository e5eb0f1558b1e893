"""From a dish to its wines: candidates, score, rerank, explain. `recommend.py` puts the four together."""
