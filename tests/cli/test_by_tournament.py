import pytest

from icmkit.commands.by_tournament import by_tournament


@pytest.mark.parametrize(
    ("value", "name", "expected"),
    [
        ("7001=65,35\n50,50", "prizes", {"7001": "65,35", "": "50,50"}),
        ("T12=65,35", "prizes", {"T12": "65,35"}),
        ("#Main Event=65,35", "prizes", {"Main Event": "65,35"}),
        ({"#none": [9], "": [5]}, "prizes", {"none": [9], "": [5]}),
        ("1st=500\n2nd=300", "prizes", {"": "1st=500\n2nd=300"}),
        ({"1st": 500}, "prizes", {"": {"1st": 500}}),
        ("Al7=900", "field", {"": "Al7=900"}),
    ],
)
def test_an_id_is_told_from_a_place_and_a_name(value, name, expected):
    assert by_tournament(value, name) == expected
    assert by_tournament(by_tournament(value, name), name) == expected
