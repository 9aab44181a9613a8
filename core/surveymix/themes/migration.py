"""The themes of format version 2, as JSON: each question had a codebook that held all of the user's changes."""

from typing import Any

from surveymix.themes.edits import new_id

Json = dict[str, Any]


def from_version_2(edits: Json) -> Json:
    """Return the edits of version 3. Every kept theme stays, with its name and its placed sentences."""
    books = edits.get("codebooks", ())
    if "changes" in edits or any("version" in book for book in books):
        return edits
    return {"codebooks": list(map(codebook_of_version_2, books)), "purposes": edits.get("purposes", {})}


def codebook_of_version_2(book: Json) -> Json:
    """Return a codebook of version 3. A theme with no name had only just been found, and is found again."""
    themes = [
        {
            "id": _id(book, theme),
            "name": theme["name"] or "-",
            "examples": theme.get("examples", ()),
            "cores": theme.get("cores", ()),
            "deleted": theme.get("deleted", False),
        }
        for theme in book.get("themes", ())
        if theme["name"] or theme.get("deleted")
    ]
    placed = {_id(book, theme): theme.get("placed") for theme in book.get("themes", ())} | {"": book.get("unplaced")}
    moves = [{"change": "move", "theme": key, "texts": texts} for key, texts in placed.items() if texts]
    return {"questions": book["questions"], "themes": themes, "n_themes": book.get("n_themes"), "moves": moves}


def _id(book: Json, theme: Json) -> str:
    """Reworded findings are known by this too. A deleted theme may have the name of a later one."""
    return new_id(*sorted(book["questions"]), repr(theme.get("cores")) if theme.get("deleted") else theme["name"])
