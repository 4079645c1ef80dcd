"""Stands in for Qt's OpenGL modules (10 MB), which pyqtgraph imports even when it uses none."""

from PySide6.QtWidgets import QWidget


class QOpenGLWidget(QWidget):
    """pyqtgraph derives classes from this on import; the app never makes one."""
