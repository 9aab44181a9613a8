"""Say what a questionnaire's respondents said, what kinds of respondent there are, and what differs between groups."""

from importlib.metadata import version

import lazy_loader

# Each name in __init__.pyi is imported when it is first used, so that reading a file does not wait for the models.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__version__ = version("surveymix")
