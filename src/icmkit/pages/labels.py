"""The labels of a form's fields, which come from the options' declarations."""

from collections import defaultdict
from collections.abc import Iterable

from icmkit.commands.options import Option


class Labels:
    """Gives a template its labels, and notes which it used.

    A message can then name an option exactly as the form does, and leave out advice about an
    option that the form lacks.
    """

    def __init__(self, options: Iterable[Option]) -> None:
        self._declared = {option.name: option.label for option in options}
        # By role, then by name. The role is the attribute that holds a control's name: "name" for
        # the form's own request, and another for a part that makes its own, as a paste does.
        self.shown: defaultdict[str, dict[str, str]] = defaultdict(dict)

    def label_of(self, name: str, label: str = "", role: str = "name") -> str:
        """The option's declared label, unless the form has a `label` of its own for it."""
        label = label or self._declared[name]
        self.shown[role].setdefault(name, label)
        return label
