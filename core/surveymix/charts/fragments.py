"""The templates of what is drawn as plain HTML, and the styles of running text that the pages share."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from surveymix.charts import theme
from surveymix.language import _

TEMPLATES = Environment(
    loader=PackageLoader("surveymix.charts"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update({"_": _, "theme": theme})
TEMPLATES.filters.update(number="{:,}".format, extent="{:.1%}".format)


@cache
def stylesheet() -> str:
    return f"<style>{TEMPLATES.get_template('fragments.css').render()}</style>"
