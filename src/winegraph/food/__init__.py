"""A dish as typed -> Food."""

from winegraph.food.compose import compose
from winegraph.food.course import Course
from winegraph.food.food import Food
from winegraph.food.order import Order
from winegraph.food.pantry import Pantry
from winegraph.food.reading import read_dish

__all__ = ["Course", "Food", "Order", "Pantry", "compose", "read_dish"]
