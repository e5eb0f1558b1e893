"""The atlas: the tables of grapes and appellations, with the places that the reviews add."""

from winegraph.train.atlas.reviews import identify_reviews, review_identities

__all__ = ["identify_reviews", "review_identities"]
