"""Board Odds: arguments in, then the window or one command."""

import gc
import os
import sys
from pathlib import Path


def main() -> int:
    # Installed, `core` and `gui` lie beside this file rather than at the top of site-packages.
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    # Our matrices are small; a pool of spinning BLAS threads would only starve the window.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if getattr(sys, "frozen", False):
        from core.engine.compiler import CHILD_FLAG, serve_parent

        if sys.argv[1:] == [CHILD_FLAG]:
            serve_parent()
            return 0

    gc.disable()  # importing makes no garbage, and the window collects in its own time
    from core.cli import commands, terminal

    with terminal.plain_errors():
        arguments = commands.parse(sys.argv[1:])
        if arguments.command is None:
            from gui.shell.app import run

            return run(arguments.boards)
        gc.enable()
        if arguments.command == "export":
            from gui.shell.export_command import export

            export(arguments)
        else:
            commands.run(arguments)
    return 0


if __name__ == "__main__":
    sys.exit(main())
