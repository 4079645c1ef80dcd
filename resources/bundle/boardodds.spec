"""The PyInstaller recipe for Linux, Windows and macOS. Build it with `python3 run bundle`."""

import shutil
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF

ROOT, WORK = Path(CONF["specpath"]).parent.parent, Path(CONF["workpath"])
sys.path.insert(0, str(ROOT))

from core.about import NAME, RESOURCES, VERSION
from gui.desktop.icon import save_icon
from resources.bundle import notices, trim

MACOS = sys.platform == "darwin"
IDENTIFIER = "org.boardodds.BoardOdds"
BOARD_TYPE = "org.boardodds.board"

icon = WORK / ("boardodds.icns" if MACOS else "boardodds.ico")
save_icon(icon)

analysis = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(path), str(path.parent.relative_to(ROOT)))
        for path in RESOURCES.rglob("*")
        if path.is_file() and not path.is_relative_to(RESOURCES / "bundle")
    ],
    hiddenimports=["numba._devicearray"],  # only its C code imports this
    excludes=trim.UNUSED_MODULES,
)
files = trim.needed([*analysis.binaries, *analysis.datas])

licences = WORK / "Licences.txt"
sources = [source for _, source, kind in [*files, *analysis.pure] if kind != "SYMLINK"]
licences.write_text(notices.notices(sources), encoding="utf-8")
files = list(trim.shrunk(files, WORK / "stripped"))

program = EXE(
    PYZ(analysis.pure, trim.STAND_INS),
    analysis.scripts,
    exclude_binaries=True,  # a folder starts at once; a single file would unpack itself each time
    name="boardodds",
    console=False,
    icon=None if sys.platform == "linux" else str(icon),
    upx=False,
)
folder = COLLECT(program, files, name="boardodds", upx=False)
shutil.copy(licences, folder.name)  # beside the program, where a person would look

if MACOS:
    from PyInstaller.building.osx import BUNDLE

    BUNDLE(
        folder,
        [(licences.name, str(licences), "DATA")],
        name=f"{NAME}.app",
        icon=str(icon),
        bundle_identifier=IDENTIFIER,
        version=VERSION,
        info_plist={
            "NSPrincipalClass": "NSApplication",
            "LSMinimumSystemVersion": "14.0",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": f"{NAME} board",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeIconFile": icon.name,
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [BOARD_TYPE],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": BOARD_TYPE,
                    "UTTypeDescription": f"{NAME} board",
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["boardodds"]},
                }
            ],
        },
    )
