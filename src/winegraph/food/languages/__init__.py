"""Dishes in French, Italian, Spanish, German and Portuguese, and dishes known only by name, put into plain English."""

from winegraph.food.languages.glossary import Glossary
from winegraph.food.languages.translator import Translator

__all__ = ["Glossary", "Translator"]
