"""What live data says about the types of fields that have no annotation."""

from extract._types.shapes import shapes_of


class Holder:
    def __init__(self, **held):
        vars(self).update(held)


def fields_of(value):
    return shapes_of({"layouts": [value]}, lambda kind: kind.__name__).fields["Holder"]


def test_each_place_that_holds_a_container_has_room_for_its_items():
    table = {"a": [1]}
    fields = fields_of(Holder(first=table, second=table))
    assert fields["first"] == fields["second"] == {"dict": [{"str": []}, {"list": [{"int": []}]}]}


def test_a_list_that_holds_itself_ends():
    circle = []
    circle.append(circle)
    assert "list" in fields_of(Holder(circle=circle))["circle"]
