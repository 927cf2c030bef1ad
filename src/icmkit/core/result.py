"""What every result can do: show itself as the command would."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from icmkit.core.notices import Notice

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

Inputs = TypeVar("Inputs")
AnyResult = TypeVar("AnyResult", bound="Result[Any]")


@dataclass(frozen=True, eq=False, repr=False)
class Result(Generic[Inputs]):
    """An answer that keeps its `inputs` and `notices`, so that nothing else is needed to show it.

    Each kind of result is a frozen dataclass that adds its figures as fields. `==` and `repr` look
    only at those figures.
    """

    inputs: Inputs = field(kw_only=True, repr=False, compare=False)
    notices: tuple[Notice, ...] = field(default=(), kw_only=True, repr=False, compare=False)

    @property
    def warnings(self) -> tuple[str, ...]:
        """The notices' messages."""
        return tuple(notice.message for notice in self.notices)

    def to_frame(self) -> "DataFrame":
        """The main figures in pandas, with the names as the index."""
        frame: DataFrame = _display().frame(self)
        return frame

    def to_json(self) -> str:
        """The command's JSON, in which seats count from 1."""
        return str(_display().json(self))

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the main chart in Matplotlib, on `ax` or on a new figure."""
        axes: Axes = _display().plot(self, ax)
        return axes

    def __str__(self) -> str:
        return str(_display().text(self))

    def _repr_html_(self) -> str:
        return str(_display().html(self))


def _display() -> ModuleType:
    """Import the renderers, which are in a higher layer than this module.

    The import is late, so a caller who never shows a result never loads them.
    """
    from icmkit.render import display

    return display


def distinct(notices: Iterable[Notice]) -> tuple[Notice, ...]:
    """A result's notices: each once, in the order that they came."""
    return tuple(dict.fromkeys(notices))
