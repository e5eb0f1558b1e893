"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

ModelFolder = Annotated[
    Path | None, Option("--model", metavar="DIR", help="A model from `winegraph train`, in place of the bundled one.")
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Top = Annotated[int, Option("--top", "-n", min=1, metavar="N", help="How many to show.")]
MethodName = Annotated[str | None, Option("--method", metavar="NAME", help="How to pair: rules.")]
DataFolder = Annotated[Path, Option("--data", metavar="DIR", help="The folder of training data.")]
