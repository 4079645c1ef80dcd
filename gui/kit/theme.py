"""Colours, type and spacing, for the window and for everything that it exports."""

from dataclasses import asdict, dataclass
from functools import cache, lru_cache
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from core.about import RESOURCES

GAP = 8
MARGIN = 16
MODES = {"system": "As the System", "light": "Light", "dark": "Dark"}

# After Okabe and Ito's palette for colour-blind readers; pawns also carry their number.
SEATS = ("#1f7fd0", "#e8590c", "#009e73", "#cc5fa3", "#e6b000", "#56b4e9", "#7c5cd6", "#7d8594")


@dataclass(frozen=True)
class Theme:
    dark: bool
    window: str
    surface: str
    hover: str
    wash: str
    line: str
    faint: str
    muted: str
    text: str
    accent: str
    rival: str
    warning: str
    rising: tuple[str, ...]
    diverging: tuple[str, ...]

    def colour(self, name: str, opacity: float = 1.0) -> QColor:
        """One of the fields above, or any colour that Qt knows."""
        colour = QColor(getattr(self, name, name))
        colour.setAlphaF(opacity)
        return colour


LIGHT = Theme(
    dark=False,
    window="#f4f5f7",
    surface="#ffffff",
    hover="#e9ebef",
    wash="#e3edfc",
    line="#dcdfe5",
    faint="#a9afba",
    muted="#5f6775",
    text="#1c2230",
    accent="#2563c9",
    rival="#d9730d",
    warning="#b93a14",
    rising=("#fffef2", "#d9efc2", "#7fcdbb", "#2c94c0", "#22408f"),
    diverging=("#3a80c8", "#a3cbe8", "#faf9f6", "#f8c99a", "#e07b2a"),
)
DARK = Theme(
    dark=True,
    window="#1a1d24",
    surface="#22262f",
    hover="#2e333e",
    wash="#28395a",
    line="#383e4a",
    faint="#666e7d",
    muted="#a0a8b7",
    text="#e8ebf1",
    accent="#6ea5ff",
    rival="#f5a04a",
    warning="#ff9472",
    rising=("#262b38", "#2f4b80", "#268a96", "#6cc67c", "#f6ea6a"),
    diverging=("#7dbcff", "#38679c", "#2b2f39", "#9a5f2a", "#ffae57"),
)


def current() -> Theme:
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def ink_on(ground: QColor) -> QColor:
    """Black or white, whichever can be read."""
    return QColor(_ink_on(ground.rgb()))


@lru_cache(maxsize=1024)
def _ink_on(rgb: int) -> int:
    red, green, blue = ((rgb >> shift & 255) / 255 for shift in (16, 8, 0))
    light = 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2
    return QColor(LIGHT.text if light > 0.25 else "#ffffff").rgb()


@cache
def font(pixels: int, bold: bool = False) -> QFont:
    """The app's font, unhinted so that text takes the same room at every scale."""
    face = QFont("Inter")
    face.setPixelSize(pixels)
    face.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    face.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    face.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    face.setFeature(QFont.Tag("calt"), 0)  # it would turn a typed -> into an arrow
    return face


@cache
def install_font() -> None:
    for path in (RESOURCES / "fonts").glob("*.otf"):
        QFontDatabase.addApplicationFont(str(path))
    QApplication.setStyle("Fusion")
    QApplication.setFont(font(13))


def apply(mode: str) -> None:
    """Switch to one of `MODES`. Qt's colour scheme does nothing on bare X11, so set a palette."""
    system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme = DARK if mode == "dark" or (mode == "system" and system_dark) else LIGHT
    install_font()
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    template = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    sheet = template.substitute(asdict(theme), resources=RESOURCES.as_posix())
    if sheet != app.styleSheet():
        app.setPalette(_palette(theme))
        app.setStyleSheet(sheet)


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.surface), QColor(theme.window))
    inks = role.WindowText, role.Text, role.ButtonText
    for name, roles in {
        "text": (*inks, role.ToolTipText, role.HighlightedText),
        "surface": (role.Base, role.ToolTipBase),
        "window": (role.AlternateBase,),
        "wash": (role.Highlight,),
        "accent": (role.Link, role.Accent),
        "faint": (role.PlaceholderText,),
    }.items():
        for each in roles:
            palette.setColor(each, theme.colour(name))
    for each in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, each, theme.colour("faint"))
    return palette
