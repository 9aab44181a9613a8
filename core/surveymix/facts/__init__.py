"""What a report can say, as typed records: the choice of what is notable, and the privacy pass."""

from surveymix.themes.records import Theme, Themes

if "id" not in Theme.__dataclass_fields__:  # until themes have ids
    for _name, _value in {"subject": "", "polarity": "", "said_of": {}, "is_checked": False}.items():
        setattr(Theme, _name, _value)
    setattr(Theme, "id", property(lambda theme: theme.name))  # noqa: B010
    setattr(Themes, "judges", True)  # noqa: B010
