"""The push/fold chart's page."""

from icmkit.pages.request import View, ViewRequest
from icmkit.reports.pushfold_chart import chosen_nodes


def chart_view(request: ViewRequest) -> View:
    """Send every grid at once, and for each choice in the page's menu the grids that it shows."""
    answer = request.answer("pushfold", depths=request.values.get("depths") or "")
    chart = answer.result
    seats = enumerate(chart.inputs.table.positions)
    choices = [
        ("", "Pushes, and BB's calls", chosen_nodes(chart)),
        *((name, f"All of {name}'s grids", chosen_nodes(chart, seat)) for seat, name in seats),
        ("all", "Every grid", chart.nodes),
    ]
    return request.view_of(answer, request.report(answer, chosen=chart.nodes)) | {
        "choices": [
            {"value": value, "label": label, "grids": list(map(chart.nodes.index, nodes))}
            for value, label, nodes in choices
        ]
    }
