"""A dish as typed -> Food."""

from winegraph.food.compose import compose
from winegraph.food.food import Food
from winegraph.food.pantry import Pantry
from winegraph.food.reading import Item, Order, Plate, read_dish

__all__ = ["Food", "Item", "Order", "Pantry", "Plate", "compose", "read_dish"]
