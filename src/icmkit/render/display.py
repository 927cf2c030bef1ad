"""How a result shows itself in Python."""

import io
import shutil
from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from icmkit.core.errors import InputError
from icmkit.core.option_names import as_keyword
from icmkit.core.result import Result
from icmkit.render import terminal
from icmkit.render.answer import Answer

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


def text(result: Result[Any]) -> str:
    answer = Answer(result)
    report = answer.report(as_keyword)
    warnings = [f"Warning: {warning}" for warning in answer.warnings(as_keyword, report)]
    report = replace(report, notes=[*report.notes, *warnings])
    width = max(shutil.get_terminal_size().columns, terminal.NARROWEST)
    return terminal.plain(report, width=width, everything=False).rstrip("\n")


def html(result: Result[Any]) -> str:
    from icmkit.render.html import report_html

    answer = Answer(result)
    report = answer.report(as_keyword)
    return report_html(report, answer.warnings(as_keyword, report), "notebook")


def json(result: Result[Any]) -> str:
    out = io.BytesIO()
    Answer(result).write("json", out, as_keyword)
    return out.getvalue().decode()


def frame(result: Result[Any]) -> "DataFrame":
    _need("pandas")
    from icmkit.render.frame import as_frame

    answer = Answer(result)
    return as_frame(answer.report(as_keyword).frame or answer.data())


def plot(result: Result[Any], ax: "Axes | None") -> "Axes":
    _need("matplotlib")
    from icmkit.render.plot import draw

    report = Answer(result).report(as_keyword)
    if report.chart is None:
        raise InputError(f"there is nothing to plot. {report.verdict}")
    return draw(report.chart, report.currency, ax)


def _need(package: str) -> None:
    if not find_spec(package):
        raise ImportError(
            f'this needs {package}. In icmkit\'s folder, run: pip install ".[analysis]"'
        )
