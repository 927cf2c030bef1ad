"""The push/fold chart's page."""

from icmkit.pages.request import Asked, View
from icmkit.reports.pushfold_chart import chosen_nodes


def chart_view(asked: Asked) -> View:
    """Every grid, and which of them each choice in the page's menu shows."""
    answer = asked.answer("pushfold", depths=asked.values.get("depths") or "")
    chart = answer.result
    seats = enumerate(chart.inputs.table.positions)
    choices = [
        ("", "Pushes, and BB's calls", chosen_nodes(chart)),
        *((name, f"All of {name}'s grids", chosen_nodes(chart, seat)) for seat, name in seats),
        ("all", "Every grid", chart.nodes),
    ]
    return asked.shown(answer, asked.report(answer, chosen=chart.nodes)) | {
        "choices": [
            {"value": value, "label": label, "grids": list(map(chart.nodes.index, nodes))}
            for value, label, nodes in choices
        ]
    }
