"""The product's name, its version and where its data lies."""

from pathlib import Path

NAME = "Board Odds"
VERSION = "1.0.0"
RESOURCES = Path(__file__).resolve().parent.parent / "resources"
