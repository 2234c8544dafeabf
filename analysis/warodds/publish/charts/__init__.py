"""Charts of any answer. The report and `warodds chart` both draw with `draw_chart`."""
