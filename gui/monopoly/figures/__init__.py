"""From an analysis to a figure or a headline. Workers run these, so they touch no widget."""
