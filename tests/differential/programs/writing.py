"""Filling in the templates of `grammar.py` at random."""

import ast
import random
import re
from dataclasses import dataclass, field, replace
from textwrap import indent

from . import grammar

_HOLE = re.compile(r"([@%])([A-Za-z]+)(?:\|([\w:,]+)\|)?")
_BLOCK = re.compile(r"( *)\.\.\.(?:\|([\w:,]+)\|)?")


@dataclass(frozen=True)
class Scope:
    """`changing` are the variables that statements may assign or mutate, and that are returned."""

    types: dict[str, str]
    changing: tuple[str, ...] = ()
    functions: dict[str, list[str]] = field(default_factory=dict)
    in_loop: bool = False
    is_nested: bool = False
    # Set where the value may be kept, so that it must not be one that is mutated later.
    keeps_value: bool = False

    def adding(self, types):
        return replace(self, types=self.types | types)

    def calling(self, name, parameters, result):
        call = f"{name}({', '.join('@' + type_ for type_ in parameters)})"
        calls = [*self.functions.get(result, []), call]
        return replace(self, functions=self.functions | {result: calls})


def program(name, seed):
    """The source of a function, and of the helpers that it calls. It needs `grammar.PRELUDE`."""
    return ast.unparse(ast.parse(_Writer(seed).program(name)))


class _Writer:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.names = 0

    def new_name(self, prefix="v"):
        self.names += 1
        return f"{prefix}{self.names}"

    def some_types(self, low, high):
        return self.chance.choices(grammar.TYPES, k=self.chance.randint(low, high))

    def program(self, name):
        scope, texts = Scope({}), []
        for number in range(self.chance.randint(0, 2)):
            helper = f"_{name}_{number}"
            parameters, (result,) = self.some_types(1, 2), self.some_types(1, 1)
            annotated = self.chance.random() < 0.6
            texts.append(self.function(helper, parameters, [result], scope, 1, annotated))
            scope = scope.calling(helper, parameters, result)
        parameters = ["int", *self.some_types(1, 3)]
        results = ["int", *self.some_types(1, 3)]
        return "\n".join([*texts, self.function(name, parameters, results, scope, 3, True)])

    def function(self, name, parameter_types, result_types, scope, depth, annotated):
        parameters = {self.new_name("p"): type_ for type_ in parameter_types}
        if annotated:
            result = ", ".join(result_types)
            result = f"tuple[{result}]" if len(result_types) > 1 else result
            listed = ", ".join(f"{parameter}: {type_}" for parameter, type_ in parameters.items())
            heading = f"def {name}({listed}) -> {result}:"
        else:
            heading = f"def {name}({', '.join(parameters)}):"
        scope, lines = scope.adding(parameters), []
        for type_ in result_types:
            variable = self.new_name("s")
            lines.append(f"{variable} = {self.owned(type_, scope)}")
            scope = replace(scope.adding({variable: type_}), changing=(*scope.changing, variable))
        lines += [self.block(scope, depth, depth), f"return {', '.join(scope.changing)}"]
        return heading + "\n" + indent("\n".join(lines), " ")

    def block(self, scope, depth, least=1):
        lines = []
        for _ in range(self.chance.randint(least, least + 1)):
            if self.chance.random() < 0.2:
                line, scope = self.definition(scope)
                lines.append(line)
            lines.append(self.statement(scope, depth))
        return "\n".join(lines)

    def definition(self, scope):
        name, (type_,) = self.new_name(), self.some_types(1, 1)
        roll = self.chance.random()
        if roll < 0.2:
            other = self.new_name()
            line = f"{name}, {other} = {self.expression('Pair', scope, 2)}"
            return line, scope.adding({name: "int", other: "int"})
        # The compiler takes a local function only at the top of its own function.
        if roll < 0.6 and not scope.is_nested:
            parameter = self.new_name()
            body = self.expression("int", scope.adding({parameter: "int"}), 2)
            line = f"def {name}({parameter}):\n return {body}"
            return line, scope.calling(name, ["int"], "int")
        value = self.expression(type_, replace(scope, keeps_value=type_ in grammar.COPIES), 2)
        return f"{name} = {value}", scope.adding({name: type_})

    def statement(self, scope, depth):
        roll, scope = self.chance.random(), replace(scope, is_nested=True)
        if depth and roll < 0.35:
            loop = self.chance.choice(grammar.LOOPS)
            text = self.compound(loop, replace(scope, in_loop=True), depth)
            if self.chance.random() < 0.2:
                text += "\nelse:\n" + indent(self.block(scope, 0), " ")
            return text
        if depth and roll < 0.55:
            return self.compound(self.chance.choice(grammar.BRANCHES), scope, depth)
        if self.chance.random() < (0.3 if scope.in_loop else 0.08):
            return f"if {self.expression('test', scope, 2)}:\n {self.exit(scope)}"
        return self.change(scope)

    def exit(self, scope):
        roll = self.chance.random()
        if scope.in_loop and roll < 0.7:
            return self.chance.choice(["break", "continue"])
        if roll > 0.95:
            return "raise ValueError('planned')"
        first, *rest = scope.changing
        return "return " + ", ".join([f"({self.expression(scope.types[first], scope, 1)})", *rest])

    def change(self, scope):
        variable = self.chance.choice(scope.changing)
        type_ = scope.types[variable]
        templates = grammar.UPDATES.get(type_) or grammar.MUTATIONS.get(type_)
        if templates and self.chance.random() < 0.75:
            return self.filled(self.chance.choice(templates).replace("!", variable), scope, 2, {})
        return f"{variable} = {self.owned(type_, scope)}"

    def owned(self, type_, scope):
        value = self.expression(type_, scope, 2)
        return (grammar.COPIES | {"str": "({})[:8]"}).get(type_, "{}").format(value)

    def compound(self, template, scope, depth):
        names, lines = {}, []
        for line in template.split("\n"):
            if block := _BLOCK.fullmatch(line):
                inner = scope.adding(self.bound(block[2], names))
                lines.append(indent(self.block(inner, depth - 1), block[1]))
            else:
                lines.append(self.filled(line, replace(scope, keeps_value=True), 1, names))
        return "\n".join(lines)

    def expression(self, type_, scope, depth):
        if type_ != "test" and (depth <= 0 or self.chance.random() < 0.25):
            return self.leaf(type_, scope)
        if depth <= 0:
            return self.filled(self.chance.choice(["@int > @int", "@int % 2"]), scope, 0, {})
        roll = self.chance.random()
        if roll < 0.04 and type_ in grammar.FAILING:
            templates = grammar.FAILING[type_]
        elif roll < 0.1 and type_ != "test":
            templates = [template.replace("@T", f"@{type_}") for template in grammar.ANY_TYPE]
        elif roll < 0.35 and type_ in scope.functions:
            templates = scope.functions[type_]
        else:
            templates = grammar.EXPRESSIONS[type_]
        inner_depth = depth if type_ == "test" and roll > 0.5 else depth - 1
        return self.filled(self.chance.choice(templates), scope, inner_depth, {})

    def leaf(self, type_, scope):
        variables = [name for name, its_type in scope.types.items() if its_type == type_]
        if not variables or self.chance.random() < 0.15:
            return self.chance.choice(grammar.CONSTANTS[type_])
        # Later variables are likelier, or a lambda would seldom use its parameter.
        (name,) = self.chance.choices(variables, weights=range(1, len(variables) + 1))
        if scope.keeps_value and name in scope.changing and type_ in grammar.COPIES:
            return grammar.COPIES[type_].format(name)
        return name

    def filled(self, template, scope, depth, names):
        def fill(hole):
            if hole[1] == "%":
                return self.leaf(hole[2], scope)
            inner = scope.adding(self.bound(hole[3], names))
            return f"({self.expression(hole[2], inner, depth)})"

        named = re.sub(r"\$(\w)", lambda match: self.name_for(match[1], names), template)
        return _HOLE.sub(fill, named)

    def bound(self, listed, names):
        pairs = [pair.split(":") for pair in listed.split(",")] if listed else []
        return {self.name_for(letter, names): type_ for letter, type_ in pairs}

    def name_for(self, letter, names):
        if letter not in names:
            names[letter] = self.new_name()
        return names[letter]
