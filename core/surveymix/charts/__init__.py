"""Numbers to Plotly figures for pages, and to HTML fragments for pages and reports."""
