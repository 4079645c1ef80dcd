"""What the menus and the toolbar offer."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

from gui.desktop import association
from gui.kit.commands import Command, Entries, Submenu
from gui.kit.settings import recall
from gui.kit.theme import MODES
from gui.shell import help as help_pages
from gui.shell.games import NEW_BOARDS

if TYPE_CHECKING:
    from gui.shell.window import Window

Standard = QKeySequence.StandardKey


def menus(window: "Window") -> dict[str, Entries]:
    files, space, exports = window.files, window.space, window.exports
    playback, view = space.playback, space.view
    new = [
        Command(
            text,
            partial(files.new, game),
            Standard.New if game == window.document.board.game else None,
        )
        for game, text in NEW_BOARDS.items()
    ]
    panels = [
        Command(
            kind.title,
            partial(space.open_panel, kind.title),
            f"Ctrl+{number}" if number < 10 else None,
        )
        for number, kind in enumerate(space.panel_kinds, 1)
    ]
    return {
        "&File": [
            *new,
            Command("&Open…", files.browse, Standard.Open),
            Submenu("Open &Recent", files.recent),
            Submenu("&Examples", files.examples),
            None,
            Command("&Save", files.save, Standard.Save),
            Command("Save &As…", files.save_as, "Ctrl+Shift+S"),
            Command("Re&vert", files.revert),
            None,
            Command("Save &Image…", exports.save_image, "Ctrl+E"),
            Submenu("E&xport", lambda: _exports(window)),
            Command(
                "&Print a Board to Play On…",
                exports.print_board,
                Standard.Print,
                enabled=bool(space.game.printed),
            ),
            None,
            Command("&Quit", window.close, "Ctrl+Q"),
        ],
        "&Edit": [
            window.undo,
            window.redo,
            None,
            Command("&Copy Chart as Image", exports.copy_image, Standard.Copy),
            Command("Copy Chart as &Table", exports.copy_table, "Ctrl+Shift+C"),
            Command("Copy &Board as Image", exports.copy_board),
            Command("&Paste a Board or Text", window.paste, Standard.Paste),
        ],
        "&View": [
            *panels,
            None,
            Command("Zoom &In", partial(view.zoom, 1.4), "Ctrl++; Ctrl+="),
            Command("Zoom &Out", partial(view.zoom, 1 / 1.4), Standard.ZoomOut),
            Command("&Fit the Board", view.fit, "Ctrl+0"),
            Command(
                "Go to the &Board", partial(view.setFocus, Qt.FocusReason.TabFocusReason), "Ctrl+B"
            ),
            None,
            Submenu("&Appearance", lambda: _modes(window)),
            Command("&Reset Layout", window.reset_layout),
        ],
        "&Board": space.commands(),
        "&Play": [
            Command("&Play or Pause\tSpace", playback.toggle),
            Command("Step &Forward", playback.forward, "Ctrl+."),
            Command("Step &Back", playback.back, "Ctrl+,"),
            Command("&Restart", partial(playback.seek, 0), "Ctrl+Shift+R"),
            Command("&New Game", playback.reseed, "Ctrl+Shift+N"),
        ],
        "&Help": [
            Command(
                "Board Odds &Help", partial(help_pages.show_help, window), Standard.HelpContents
            ),
            Command(
                "Open Board &Files by Double-Click", window.associate, enabled=association.AVAILABLE
            ),
            None,
            Command("&About Board Odds", partial(help_pages.show_about, window)),
        ],
    }


def chart_menu(window: "Window") -> Entries:
    exports = window.exports
    return [
        Command("Save Image…", partial(exports.save_image, chart_first=True)),
        Command("Save as CSV…", exports.save_table),
        None,
        Command("Copy as Image", exports.copy_image),
        Command("Copy as Table", exports.copy_table),
    ]


def _exports(window: "Window") -> Entries:
    exports = window.exports
    return [
        Command("&All Figures…", exports.save_all),
        Command("&Report as PDF…", exports.save_report),
        None,
        Command("&Chart as CSV…", exports.save_table),
        Command("&Jumps or Deeds as CSV…", exports.save_sheet),
        None,
        Command("This &Game as a GIF…", exports.save_game),
        Command(
            "&Heat Map as a GIF…", exports.save_spreading, enabled=bool(window.space.game.spreading)
        ),
    ]


def _modes(window: "Window") -> Entries:
    chosen = recall("theme", "system")
    return [
        Command(text, partial(window.set_theme, mode), checked=mode == chosen)
        for mode, text in MODES.items()
    ]
