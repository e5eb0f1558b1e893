"""The atlas: the tables of grapes and appellations, with the places that the reviews add."""
