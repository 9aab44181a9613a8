"""The report as one HTML file: no script, and nothing fetched."""

from hashlib import sha256

from jinja2 import ChoiceLoader, PackageLoader

from surveymix.charts.fragments import TEMPLATES
from surveymix.charts.simplex import corners
from surveymix.language import current_language
from surveymix.reports.report import Report

PAGES = TEMPLATES.overlay(loader=ChoiceLoader([PackageLoader("surveymix.reports"), PackageLoader("surveymix.charts")]))


def write_html(report: Report) -> bytes:
    page = PAGES.get_template("report.html").render(
        report=report, corners=corners(len(report.cards)), language=current_language.get()
    )
    content = page.encode(errors="replace")
    # Streamlit tells large downloads apart by samples of them, and one sample is the start.
    return f"<!doctype html>\n<!-- SHA-256 of what follows: {sha256(content).hexdigest()} -->\n".encode() + content
