"""The product's name, its version and where its data lies."""

import os
from pathlib import Path

NAME = "Board Odds"
VERSION = "2.0.0"
RESOURCES = Path(__file__).resolve().parent.parent / "resources"


def cache_folder() -> Path:
    """Where to keep what takes long to make, and can be made again."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("BOARDODDS_CACHE") or user_cache_path("boardodds", appauthor=False))
