"""One report record to HTML, Word, Excel, CSV and JSON."""
