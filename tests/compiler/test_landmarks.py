from extract import _types as t
from extract._types.landmarks import Landmarks


def test_data_lies_around_the_constants(tmp_path):
    (path := tmp_path / "f.py").write_text("A = 10**6\nB = 100\nC = 'stop'\nD = 9**9**9\n")
    landmarks = Landmarks.of([path], [{"computed": (777,)}])

    def around(type_):
        return list(landmarks.around([], type_, 1000))

    assert {10**6 - 1, 10**6 + 1, 10**6 + 100, -100, 778} <= set(around(t.INT))
    assert {99, 100, 101} <= set(map(len, around(t.Sequence(t.INT, "list"))))
    assert ["stop"] in around(t.Optional(t.STR))
    assert all(0 <= n <= 100 for n in around(t.Bounded(0, 100)))
    assert around(t.Dict(t.INT, t.FLOAT)) == around(t.Dict(t.INT, t.FLOAT))
