"""The one way out for every picture: drawn once, then written as PNG, SVG, PDF or GIF."""
