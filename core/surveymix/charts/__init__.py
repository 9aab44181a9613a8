"""Numbers to Plotly figures, for pages and reports alike."""
