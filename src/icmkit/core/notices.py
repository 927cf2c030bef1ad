"""What the user should know about an answer."""

from dataclasses import dataclass, field

from icmkit.core.option_names import as_keyword, spell


@dataclass(frozen=True)
class Notice:
    """A doubt or an assumption behind a result.

    `code` says what kind it is, and is kept from release to release; `message` is for people.
    `field` is the argument that it is about, and `split` the one split of a deal, if so.
    """

    code: str
    message: str
    # `template` is the message with its options still to be spelled.
    template: str = field(default="", repr=False, compare=False, kw_only=True)
    split: str | None = field(default=None, repr=False, kw_only=True)
    field: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "template", self.template or self.message)
        object.__setattr__(self, "message", spell(self.message, as_keyword))

    def __str__(self) -> str:
        return self.message
