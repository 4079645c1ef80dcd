"""`boardodds export`, which needs no display."""

import os
import sys
from argparse import Namespace
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from core.cli.inputs import board_named
from core.cli.terminal import note, seed_or_random
from core.errors import require
from core.words import listed
from gui.export import animation, figures, formats, report
from gui.export.drawing import Style, draw
from gui.export.game_kind import GameKind
from gui.export.paper import Setup
from gui.kit import theme
from gui.shell.games import views_for


def export(flags: Namespace) -> None:
    with board_named(flags) as found:
        board = found.board
        # On Windows and macOS, only the native platform plugin has the system's fonts.
        if sys.platform not in ("win32", "darwin"):
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        app = QApplication.instance() or QApplication([])
        theme.install_font()
        _export(views_for(board.game).kind, board, flags)
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _export(game: GameKind, board: Any, flags: Namespace) -> None:
    game = game.showing(game.flagged(flags))
    if flags.players and len(flags.players) == 1:
        board = replace(board, players=flags.players[0])
    name, path, analysis = flags.figure, flags.output, game.analyse(board)
    names = [*game.pictures, *game.handouts, "report", "game", "all", "print"]
    require(
        name in names, f"A {board.game} board has no figure {name!r}; it has {', '.join(names)}"
    )
    require(flags.width or not flags.height, "--height needs --width")
    require(not flags.title or name in game.pictures, "--title is for a single chart or board")
    style = Style(
        theme.DARK if flags.dark else theme.LIGHT,
        flags.transparent,
        "" if flags.no_caption else figures.caption(game, board),
        flags.height / flags.width if flags.height else None,
        flags.title,
        marker=not flags.no_marker,
    )
    if name == "report":
        formats.ending(path, ["pdf"])
        formats.save_pages(report.report_pages(report.gather(game, analysis), flags.paper), path)
    elif name == "print" or name in game.handouts:
        setup, handout = Setup(flags.paper, flags.sheets, flags.ink_saving), game.handouts.get(name)
        kit = handout(analysis, flags, setup) if handout else game.printed(board, setup)
        parts = flags.parts or list(kit)
        for part in parts:
            require(part in kit, f"This kit has no part {part!r}; it has {listed(list(kit))}")
        formats.save_pages([page for part in kit if part in parts for page in kit[part]], path)
    elif name == "game":
        story = game.story(analysis, seed_or_random(flags.seed))
        animation.save_gif(animation.game_frames(game.art(board), story), path, style, flags.width)
    elif name == "heatmap" and path.suffix.lower() == ".gif":
        seconds = animation.USUAL_SECONDS if flags.frame_seconds is None else flags.frame_seconds
        frames = animation.spreading_frames(
            game, analysis, flags.turns, bool(flags.same_scale), seconds
        )
        animation.save_gif(frames, path, style, flags.width)
    elif name == "all":
        formats.ending(path, figures.KINDS)
        pictures, missing = figures.every_picture(game, analysis)
        figures.save_all(
            [(key, each, draw(each, style)) for key, each in pictures.items()], path, flags.width
        )
        for reason in missing:
            note(reason)
    else:
        picture = game.picture(name, analysis)
        figures.save_picture(picture, draw(picture, style), path, flags.width)
