"""Charts as values, and the one pyqtgraph widget that draws them."""
