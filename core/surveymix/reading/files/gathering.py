"""All the files that were given, as one table of responses."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.answers import fold, told_apart
from surveymix.reading.files.dictionaries import Variable, dictionary_in, labelled
from surveymix.reading.files.headers import QUESTION_CODE, find_header
from surveymix.reading.files.merging import merge, strangers
from surveymix.reading.files.opening import Opened, open_source
from surveymix.reading.files.sources import naming, unzipped
from surveymix.reading.files.tables import Table, table_of
from surveymix.reading.survey import Source

FEWEST_TO_GO_ON = 3  # files; with so many that can be read, one that cannot is left out with a note


def gathered(sources: Sequence[Source]) -> tuple[Table, int]:
    """Return the table and the number of files in it. A data dictionary among them lends its wording and labels."""
    members = []
    for source in sources:
        with naming(source.name):
            members += unzipped(source)
    files = dict(zip(told_apart(member.name for member in members), members, strict=True))
    opened, tables, refused = dict[str, Opened](), dict[str, Table](), list[SurveyError]()
    for name, member in files.items():
        with naming(name, refused):
            opened[name] = open_source(member)
    variables, dictionaries = _dictionaries(opened)
    for name in [name for name in opened if name not in dictionaries]:
        with naming(name, refused):
            table = table_of(opened.pop(name).grid, files[name].header_row, 1 if len(files) > 2 else 2)
            tables[name] = _described(table, variables) if variables else table
    for name in strangers(tables):
        message = _("{name} shares no question with the other files. Give the questions the same headers.", name=name)
        refused.append(SurveyError(message))
        del tables[name]
    if refused and len(tables) < max(FEWEST_TO_GO_ON, len(refused)):
        raise refused[0]
    table = merge(tables) if len(tables) > 1 else next(iter(tables.values()))
    notes = [Message("A file was left out. {reason}", reason=str(error)) for error in refused]
    notes += [Message("Wording and labels were taken from a data dictionary.")] * bool(variables)
    return replace(table, notes=(*notes, *table.notes)), len(tables)


def _dictionaries(opened: Mapping[str, Opened]) -> tuple[dict[str, Variable], set[str]]:
    """Return the variables that any file or side sheet describes, and the names of the files that do nothing else."""
    if sum(len(one.sheets) or 1 for one in opened.values()) < 2:
        return {}, set()
    own = {name: set(find_header(one.grid).names) for name, one in opened.items()}
    headers, variables, dictionaries = set().union(*own.values()), dict[str, Variable](), set()
    for name, one in opened.items():
        if found := dictionary_in(one.grid, headers - own[name]):
            dictionaries.add(name)
        for sheet in one.sheets.keys() - {one.sheet}:
            found = dictionary_in(one.sheets[sheet], headers) | found
        variables |= found
    return (variables, dictionaries) if len(dictionaries) < len(opened) else ({}, set())


def _described(table: Table, variables: Mapping[str, Variable]) -> Table:
    """Return the table with wording for headers, and labels for codes. A number such as Q24 stays in front."""
    answers, names, orders = table.answers.copy(), [], []
    for header, column in table.answers.items():
        variable = Variable() if header in table.bookkeeping else variables.get(fold(header), Variable())
        texts, order = labelled(column.unique(), variable) if variable.labels else ({}, table.orders.get(header, ()))
        answers[header] = column.map(texts).astype("str") if texts else column
        is_numbered = QUESTION_CODE.fullmatch(fold(header)) and not variable.wording.startswith(header)
        names.append(f"{header} {variable.wording}".strip() if is_numbered else variable.wording or header)
        orders.append(order)
    answers.columns = names = told_apart(names)
    return replace(table, answers=answers, orders=dict(zip(names, orders, strict=True)))
