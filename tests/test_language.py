"""Every message in the source has its Japanese, and the catalogue holds nothing else."""

import ast
from pathlib import Path
from string import Formatter

from babel.messages.extract import extract_from_dir

from surveymix.language import Message, catalogue, speaking

ROOT = Path(__file__).parents[1]
SOURCES = [("**.py", "python"), ("**/templates/*.html", "jinja2.ext:babel_extract")]
MESSAGES = {
    message
    for folder in ("core", "dashboard", "example_surveys")
    for _, _, message, _, _ in extract_from_dir(ROOT / folder, SOURCES, keywords={"_": None, "Message": None})
}


def fields(template):
    return {(name, form) for _, name, form, _ in Formatter().parse(template) if name}


def test_no_message_is_missing():
    assert len(MESSAGES) > 300
    assert MESSAGES - catalogue("ja").keys() == set()


def test_no_message_hides_from_the_extractor_in_an_f_string():
    hidden = [
        f"{path.name}:{call.lineno}"
        for path in [*ROOT.glob("core/**/*.py"), *ROOT.glob("dashboard/**/*.py")]
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.JoinedStr)
        for call in ast.walk(node)
        if isinstance(call, ast.Call) and ast.unparse(call.func) in {"_", "Message"}
    ]
    assert hidden == []


def test_no_translation_is_left_over():
    assert catalogue("ja").keys() - MESSAGES == set()


def test_each_translation_has_its_messages_fields():
    assert [english for english, japanese in catalogue("ja").items() if fields(english) != fields(japanese)] == []


def test_a_stored_message_follows_the_language_of_the_moment():
    message = Message("K is {value}. Choose from 1 to {most} states.", value="{x}", most=64)
    with speaking("ja"):
        assert str(message).startswith("K が {x} です")
    assert str(message).startswith("K is {x}.")
