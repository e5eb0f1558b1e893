"""Where each input comes from. Addresses on GitHub are pinned to a commit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import quote

from winegraph.train import inputs
from winegraph.train.download import convert, mapped

_FOLDERS = {"windows": "ageing", "vintages": "ageing"}
"""Where the tables of an input go, if not in a folder of its name."""


@dataclass(frozen=True)
class Original:
    """A published file, and where it is kept inside the data folder."""

    file: str
    address: str
    blob: str | None = None  # its `git hash-object` value, where known


@dataclass(frozen=True)
class Source:
    """How one input is made. With no converter, its one original is used as it comes."""

    read: Callable[[Sequence[Path]], object] | None  # checks the result, where no blob hash does
    originals: tuple[Original, ...]
    convert: Callable[..., bytes] | None = None
    converted: str | None = None
    needs_nodes: bool = False  # the converter's last argument is then the nodes file
    instead: tuple[str, ...] = ()  # other files that hold the same data

    @property
    def file(self) -> str:
        """The file that training reads."""
        return self.converted or self.originals[0].file


def _raw(repository: str, commit: str, path: str) -> str:
    return f"https://raw.githubusercontent.com/{repository}/{commit}/{quote(path)}"


def _archive(repository: str, commit: str) -> Original:
    return Original(
        f"originals/{repository.split('/')[1]}.zip", f"https://github.com/{repository}/archive/{commit}.zip"
    )


def _flavorgraph(file: str, blob: str) -> Source:
    address = _raw("lamypark/FlavorGraph", "8d3472d0823f4542b2ce47f83e28046c41d2f06a", f"input/{file}")
    return Source(None, (Original(f"flavorgraph/{file}", address, blob),))


def _usda(file: str) -> Original:
    address = _raw("alyssaq/usda-sqlite", "1e457b599af101ce463a195867574eba16c81acb", f"data/{file}")
    return Original(f"originals/{file}", address)


def _collections() -> dict[str, Source]:
    """A source for each table that originals.csv names, such as "bottles/decanter"."""
    tables: dict[tuple[str, str], list[mapped.Row]] = {}
    for row in mapped.table("originals"):
        tables.setdefault((row["input"], row["name"]), []).append(row)
    return {
        f"{collection}/{name}": Source(
            getattr(inputs, f"read_{collection}"),
            tuple(map(_listed, rows)),
            partial(mapped.convert, collection, [row["layout"] for row in rows]),
            f"{_FOLDERS.get(collection, collection)}/{name}.csv",
            instead=(f"{_FOLDERS.get(collection, collection)}/{name}.csv.gz",),
        )
        for (collection, name), rows in tables.items()
    }


def _listed(row: mapped.Row) -> Original:
    """It is kept two folders down, where training does not look."""
    file = f"originals/{row['input']}/{row['layout']}-{Path(row['path']).name}"
    return Original(file, _raw(row["repository"], row["commit"], row["path"]), row["blob"])


WINE_REVIEWS = Original(
    "winemag-data-130k-v2.csv",
    _raw("4Reference/Project1", "dea2bdfec1528709e12a838f78b4d71ff318ad47", "wine-reviews/winemag-data-130k-v2.csv"),
    "c2569efdcf4bb0401665233b995a39d1b18d8506",
)
FOOD_REVIEWS = Original("finefoods.txt.gz", "https://snap.stanford.edu/data/finefoods.txt.gz")
CATEGORIES = Original(
    "flavorgraph/ingredient_categories.csv",
    _raw(
        "lamypark/FlavorGraph",
        "f475361c41eea76099f1b4754c287063e4287153",
        "input/dict_ingr2cate - Top300+FDB400+HyperFoods104=616.csv",
    ),
)
PANEL = Original(
    "originals/20170202 Sensory database v004.csv",
    _raw(
        "Grupo-Intercompany/demo-datasets",
        "513ee5c4ab375e1065193dc8d4dbe661b0d4c89d",
        "20170202 Sensory database v004.csv",
    ),
)
FOOD_NAMES = tuple(
    Original(
        f"originals/{file}",
        _raw("openfoodfacts/robotoff", "813cb41aaa44ceb2b82b864a92f36a5582843e1b", f"data/taxonomies/{file}"),
        blob,
    )
    for file, blob in (
        ("ingredients.full.json.gz", "9189b5560ddb6672641fe5750f1e3709563c3bed"),
        ("categories.full.json.gz", "1c9defb06be5ffb9ece42b06072739a00e8b890c"),
    )
)
RECIPES = _archive("dpapathanasiou/recipes", "312b3ad7e17f25689a31ae52f555e542befe8304")
FLAVORDB = _archive("Mithaecus/FlavorDB-JSON", "02007dfc33d3a0798c4f3969b6d2b477452cddef")
CIDS = "{cids}"  # stands for a batch of the nodes' compounds
PUBCHEM = Original(
    "originals/pubchem_fingerprints.csv",
    f"https://pubchem.ncbi.nlm.nih.gov/rest/pug/compound/cid/{CIDS}/property/Fingerprint2D/CSV",
)

# In the order they are fetched: the four that training cannot do without come first.
SOURCES = {
    "wine_reviews": Source(None, (WINE_REVIEWS,)),
    "food_reviews": Source(inputs.read_food_reviews, (FOOD_REVIEWS,), instead=("Reviews.csv", "finefoods.txt")),
    "nodes": _flavorgraph("nodes_191120.csv", "5135807f8da62108127b89a81afb101e0d8c8507"),
    "edges": _flavorgraph("edges_191120.csv", "f8fc6a544fddd4230188e91b3a17436a4b750ed3"),
    "hub_categories": _flavorgraph("node_classification_hub.csv", "a601ac61a1aedf2d4c91bddd368705cb6d6221da"),
    "categories": Source(inputs.read_categories, (CATEGORIES,)),
    "panel": Source(inputs.read_panel, (PANEL,), convert.panel, "food_tastes.csv"),
    "nutrients": Source(
        inputs.read_nutrients, (_usda("FOOD_DES.txt"), _usda("NUT_DATA.txt")), convert.nutrients, "usda/nutrients.csv"
    ),
    "recipes": Source(inputs.read_recipes, (RECIPES,), convert.recipes, "recipes.jsonl.gz"),
    "food_names": Source(inputs.read_food_names, FOOD_NAMES, convert.food_names, "names/food_names_openfoodfacts.csv"),
    "fingerprints": Source(
        inputs.read_fingerprints,
        (PUBCHEM,),
        convert.fingerprints,
        "flavorgraph/compound_fingerprints.csv",
        needs_nodes=True,
    ),
    "flavour_words": Source(
        inputs.read_flavour_words,
        (FLAVORDB,),
        convert.flavour_words,
        "flavorgraph/compound_descriptors.csv",
        needs_nodes=True,
    ),
    "wine_compounds": Source(
        inputs.read_wine_compounds,
        (FLAVORDB,),
        convert.wine_compounds,
        "flavorgraph/wine_compounds_flavordb.csv",
        needs_nodes=True,
    ),
    **_collections(),
}
