"""People's cellars, wine lists, menus and recipes."""

from winegraph.files.cellar import read_cellar
from winegraph.files.columns import Chosen
from winegraph.files.menu import read_menu
from winegraph.files.recipe import read_recipe
from winegraph.files.source import Source

__all__ = ["Chosen", "Source", "read_cellar", "read_menu", "read_recipe"]
