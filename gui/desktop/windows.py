"""Windows: the taskbar, and the file type in this user's part of the registry."""

import sys

from core.about import NAME
from gui.desktop.icon import save_icon
from gui.kit.settings import data_folder

_TYPE = "BoardOdds.Board"
_ASSOCIATIONS_CHANGED = 0x08000000


def use_own_taskbar_button() -> None:
    """Otherwise a window that Python opens has Python's icon there."""
    if sys.platform == "win32" and not getattr(sys, "frozen", False):
        import ctypes

        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("BoardOdds.App")


def register(command: list[str]) -> str:
    icon = data_folder() / "boardodds.ico"
    icon.parent.mkdir(parents=True, exist_ok=True)
    save_icon(icon)
    if sys.platform == "win32":
        import ctypes
        import winreg

        for key, value in classes(command, str(icon)).items():
            with winreg.CreateKey(winreg.HKEY_CURRENT_USER, rf"Software\Classes\{key}") as opened:
                winreg.SetValueEx(opened, "", 0, winreg.REG_SZ, value)
        ctypes.windll.shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)
    return f"{NAME} now opens .boardodds files by double-click."


def classes(command: list[str], icon: str) -> dict[str, str]:
    """The default value of each key."""
    program = " ".join(f'"{word}"' for word in command).replace("%", "%%")
    return {
        _TYPE: f"{NAME} board",
        rf"{_TYPE}\DefaultIcon": f'"{icon}",0',
        rf"{_TYPE}\shell\open": f"Open with {NAME}",
        rf"{_TYPE}\shell\open\command": f'{program} "%1"',
        ".boardodds": _TYPE,
    }
