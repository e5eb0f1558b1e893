"""The bottles to fit contents and windows to: those of the catalogues, and those whose reviews give a last year."""

from collections.abc import Sequence

import polars as pl

from winegraph.train.contents import Sample
from winegraph.train.evidence import Reviewed, describer
from winegraph.train.inputs import Paths, read_bottles
from winegraph.wine import Wine
from winegraph.wine.atlas import Atlas
from winegraph.wine.describe import Evidence
from winegraph.wine.identity import Identity
from winegraph.wine.label import LabelReader
from winegraph.wine.names import Names

_LEAST_CONFIDENCE = 0.3
"""A label read with less than this gives little more than a colour."""
_VINTAGE = r"\b((?:19|20)\d\d)\b"
_LEADS_TO_LAST_YEAR = r"20\d\d ?(?:[-–]|to|and)|through|thru|now[-–]|drink (?:it )?(?:by|before|until)"
_LAST_YEAR = rf"(?i)\b(?:{_LEADS_TO_LAST_YEAR}) ?(20\d\d)\b"


def read_sample(paths: Paths, reviews: pl.DataFrame, reviewed: Reviewed, names: Names, evidence: Evidence) -> Sample:
    """The catalogues' bottles and then the reviews', each with the wine that is expected of its label."""
    sold = _of_catalogues(read_bottles(paths), LabelReader(reviewed.atlas, lambda: names), evidence)
    kept = _of_reviews(reviews, reviewed.identities, reviewed.atlas, evidence)
    return Sample(pl.concat([sold.bottles, kept.bottles], how="diagonal"), sold.wines + kept.wines)


def _of_catalogues(bottles: pl.DataFrame, reader: LabelReader, evidence: Evidence) -> Sample:
    """The bottles whose labels are read as the kind of wine that their catalogue says."""
    described = describer(reader.atlas, evidence)
    confident = (
        each if each and each.doubt.confidence >= _LEAST_CONFIDENCE else None
        for each in map(reader.read, bottles["wine"])
    )
    wines = [each and described(each.identity, each.spelling) for each in confident]
    agrees = [bool(wine and _is_kind(wine, kind)) for wine, kind in zip(wines, bottles["kind"], strict=True)]
    kept = [wine for wine, is_kept in zip(wines, agrees, strict=True) if wine and is_kept]
    return Sample(bottles.filter(pl.Series(agrees, dtype=pl.Boolean)), kept)


def _of_reviews(
    reviews: pl.DataFrame, identities: Sequence[Identity | None], atlas: Atlas, evidence: Evidence
) -> Sample:
    """A bottle for each review that gives a last year, as "drink 2020-2030" and "through 2025" do."""
    vintage = pl.col("title").str.extract(_VINTAGE).cast(pl.Float64)
    last_year = pl.col("description").str.extract(_LAST_YEAR).cast(pl.Float64)
    windows = reviews.select(catalogue=pl.lit("reviews"), wine="title", producer="winery", keeps=last_year - vintage)
    is_read = pl.Series([each is not None for each in identities])
    windows = windows.with_row_index().filter(is_read, pl.col("keeps") > 0)
    described = describer(atlas, evidence)
    wines = [described(identities[row]) for row in windows["index"]]
    return Sample(windows.drop("index"), wines)


def _is_kind(wine: Wine, kind: str) -> bool:
    if kind == "sweet or fortified":
        return wine.kind not in ("red", "rosé")
    if kind == "sparkling":
        return wine.sparkling
    return kind == "" or (wine.colour == kind.replace("orange", "white") and not wine.sparkling)
