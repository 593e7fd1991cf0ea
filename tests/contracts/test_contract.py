import pytest

from extract._contracts.contract import open_contract

GOOD = '{"function": "solve", "fixtures": [{"args": ["é"], "expected": 1}]}'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "invalid JSON"),
        (GOOD.replace("}]", "},]"), "invalid JSON"),
        ("[]", "Expected `object`"),
        ('{"function": "solve", "fixtures": []}', "nothing to prove"),
        (GOOD.replace("expected", "expect"), "fixture 1: Object missing required field `expected`"),
        (GOOD.replace('["é"]', "1"), "fixture 1: Expected `array`, got `int` - at `$.args`"),
        (GOOD.replace("solve", "a; b"), "is not a name"),
        (GOOD.replace("1}", '1, "kwargs": {"a=1": 2}}'), "is not a name"),
        (GOOD.replace("1}", '1, "expected": 2}'), "'expected' is repeated"),
        (GOOD.replace("{", '{"version": 2, ', 1), "2 - at `$.version`"),
        (GOOD.replace("1}", "[" * 60 + "]" * 60 + "}"), "nested more than"),
        (GOOD, "no implementation"),
    ],
)
def test_a_bad_contract_is_an_error(cli, folder, text, cause):
    folder.write("contract.json", text)
    folder.write("laws.py", "")
    result = cli("contract", folder.root, "--json")
    assert (result.status, result.json["ok"]) == (2, False)
    assert cause in result.err


def test_a_missing_contract_is_an_error(cli, folder):
    assert "no contract.json" in cli("contract", folder.root).err
    assert "no such file" in cli("contract", folder.root / "absent.py").err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encodings_that_editors_save(folder, encoding):
    (folder.root / "contract.json").write_text(GOOD, encoding=encoding)
    folder.write("f.py", "")
    assert open_contract(folder.root).fixtures[0].call.arguments == ("é",)


def test_an_unknown_key_is_not_ignored_in_silence(folder):
    folder.write("contract.json", GOOD.replace("1}", '1, "tolerance": 0.1}'))
    folder.write("f.py", "")
    (warning,) = open_contract(folder.root).warnings
    assert "'tolerance'" in warning
