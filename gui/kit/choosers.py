"""File dialogs that remember their folder."""

import re
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QFileInfo
from PySide6.QtWidgets import QFileDialog, QWidget

from gui.kit.settings import recall, remember
from gui.kit.widgets import confirm, run_dialog

_BOARDS = "Boards and tables (*.boardodds *.json *.csv *.tsv *.txt *.xlsx *.xls *.ods *.py)"
PHOTO_ENDINGS = (".jpg", ".jpeg", ".png", ".bmp", ".gif", ".tif", ".tiff", ".heic")


def choose_to_open(parent: QWidget, title: str) -> list[Path]:
    dialog = _dialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.setNameFilters([_BOARDS, "All files (*)"])
    return _chosen(dialog)


def choose_photo(parent: QWidget, title: str = "Open a photo of a board") -> Path | None:
    dialog = _dialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    patterns = " ".join(f"*{ending}" for ending in PHOTO_ENDINGS)
    dialog.setNameFilters([f"Photos ({patterns})", "All files (*)"])
    return next(iter(_chosen(dialog)), None)


def choose_to_save(parent: QWidget, title: str, name: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` maps each ending to its name. The chosen one is added unless one is typed."""
    dialog = _dialog(parent, title)
    filters = {f"{words} (*.{ending})": ending for ending, words in kinds.items()}
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.selectFile(f"{file_name(name)}.{dialog.defaultSuffix()}")
    path = next(iter(_chosen(dialog)), None)
    if not path or path.suffix[1:].lower() in kinds:
        return path
    # Qt takes the ".2" of "v1.2" for an ending, so has not asked about this name.
    path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
    if path.exists() and not confirm(parent, f"Replace {path.name}?", "", "Replace"):
        return None
    return path


def file_name(words: str) -> str:
    return "-".join(re.findall(r"\w+", words))[:60].lower() or "board"


def _dialog(parent: QWidget, title: str) -> QFileDialog:
    folder = QFileInfo(recall("folder", ""))
    return QFileDialog(parent, title, folder.filePath() if folder.isDir() else str(Path.home()))


def _chosen(dialog: QFileDialog) -> list[Path]:
    paths = [Path(name) for name in dialog.selectedFiles()] if run_dialog(dialog) else []
    if paths:
        remember(folder=str(paths[0] if paths[0].is_dir() else paths[0].parent))
    return paths
