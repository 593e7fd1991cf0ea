"""What a random program may contain, as templates.

    @Ints            an expression of that type
    @int|a:int|      the same, in which `$a` is an integer variable too
    $a               a new name
    %int             a variable or a constant of that type, for where an expression cannot stand
    T                any one type, the same throughout the template

No template more than adds to the size of a number, so that loops cannot make values explode.
"""

PRELUDE = """\
import math
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction

class Colour(Enum):
    RED = 1
    GREEN = 2
    BLUE = 4

@dataclass(frozen=True, order=True)
class Point:
    x: int
    y: int = 1

    def moved(self, by: int) -> "Point":
        return Point(self.y + by, self.x)

    @property
    def norm(self) -> int:
        return abs(self.x) + abs(self.y)

@dataclass(frozen=True)
class Door:
    colour: Colour
    width: int | None

Thing = Point | Door
Maybe = int | None
Pair = tuple[int, int]
Ints = list[int]
Pairs = list[Pair]
Grid = list[list[int]]
Bag = set[int]
Table = dict[int, int]
LIMITS = (3, -1, 4, 1)
"""

CONSTANTS = {
    "int": ["0", "1", "2", "3", "-1", "-2", "5", "7", "255", "2**64"],
    "bool": ["True", "False"],
    "float": ["0.5", "-0.0", "1.0", "2.5", "0.1", "-1.5"],
    "Fraction": ["Fraction(1, 2)", "Fraction(-7, 3)"],
    "str": ["''", "'a'", "'ab'", "', '", "'é1'"],
    "Colour": ["Colour.RED", "Colour.BLUE"],
    "Point": ["Point(0)", "Point(2, -1)"],
    "Thing": ["_thing(0)", "_thing(1)"],
    "Maybe": ["_maybe(0)", "_maybe(2)"],
    "Pair": ["(0, 1)", "(2, -3)"],
    "Ints": ["[1, 2, 3]", "[0]", "[4, -1, 4, 0]", "list(LIMITS)"],
    "Pairs": ["[(1, 2), (0, 2), (1, 0)]"],
    "Grid": ["[[1, 2], [3, 0]]", "[[0], [5, -1, 2]]"],
    "Bag": ["{1, 2}", "{0, -1, 5}"],
    "Table": ["{1: 2, 0: 5}", "{3: 0}"],
}
PRELUDE += """
def _thing(n: int) -> Thing:
    return Point(n) if n % 2 else Door(Colour.GREEN, n or None)

def _maybe(n: int) -> Maybe:
    return n - 2 if n > 0 else None
"""
TYPES = [*CONSTANTS, "int", "int", "int", "Ints", "Ints"]

# How to get a value that nothing else refers to, and that a loop cannot keep doubling.
COPIES = {
    "Ints": "({})[:6]",
    "Pairs": "({})[:4]",
    "Grid": "[row[:4] for row in ({})[:3]]",
    "Bag": "set({})",
    "Table": "dict({})",
}


def _table(**texts):
    return {name: [part.strip() for part in text.split(";")] for name, text in texts.items()}


ANY_TYPE = ["@T if @test else @T"]
EXPRESSIONS = _table(
    int="""@int + @int; @int - @int; @int + @int; @int * (@int % 7 - 3); -@int; ~@int; abs(@int);
        @int // (@int or 2); @int % (@int or -3); @int // 2; @int % 5; @int & @int; @int | @int;
        @int ^ @int; @int << @int % 4; @int >> @int % 70; (@int % 5 - 2) ** 3; @int + @bool;
        min(@int, @int); max(@int, @int, @int); @int or @int; @int and @int; @Maybe or @int;
        len(@Ints); len(@Bag); len(@Table); len(@str); sum(@Ints); sum(@Bag); @Ints.count(@int);
        (@Ints or [7])[-1]; (@Ints + [1, 2])[@int % 4 - 2]; LIMITS[@int % 4]; @Pair[0]; @Pair[-1];
        max(@Ints, default=@int); min(@Ints + [3], key=lambda $a: @int|a:int|);
        sum(@int|a:int| for $a in @Ints if @test|a:int|); sum(@bool|a:int| for $a in @Bag);
        next((@int|a:int| for $a in @Ints if @test|a:int|), @int); @Table.get(@int, @int);
        sum(@Table.values()); @Point.x; @Point.norm; @Colour.value; @str.find(@str);
        round(@Fraction); math.floor(@Fraction); round(@int % 50 / 4); math.gcd(@int, @int)""",
    bool="""@int < @int; @int <= @int; @int == @int; @int != @int; @int % 2 == 0; not @test;
        @int <= @int < @int; @bool and @bool; @bool or @bool; @bool ^ @bool; bool(@test);
        @float < @float; @float == @int; @int <= @float; @Fraction > @int; @str < @str;
        @int in @Ints; @int not in @Bag; @int in @Table; @str in @str; @Pair in @Pairs;
        @Ints < @Ints; @Ints == @Ints; @Pair >= @Pair; @Bag <= @Bag; @Table == @Table;
        @Point < @Point; @Thing == @Thing; @Maybe == @int; @Maybe is None; @Colour is @Colour;
        isinstance(@Thing, Door); @str.startswith(@str); @Bag.isdisjoint(@Ints);
        any(@test|a:int| for $a in @Ints); all(@test|a:int,b:int| for $a, $b in @Pairs)""",
    test="""@bool; @bool; @bool; @int > @int; @int % 3 != 1; @int; @Ints; @Maybe; @str; @Bag;
        @test and @test; @test or @test""",
    float="""@float + @float; @float - @int; @float * @float; @float / (@float or 4.0); -@float;
        @int / (@int or 3); float(@int); abs(@float); min(@float, @float); max(@float, @float)""",
    Fraction="""Fraction(@int, @int % 5 + 1); @Fraction + Fraction(@int, 6); @int - @Fraction;
        @Fraction * (@int % 5); abs(@Fraction); min(@Fraction, @Fraction)""",
    str="""@str + @str; @str[::-1]; @str[@int:]; str(@int % 1000); @str.strip(); @str or @str;
        f'{%int}:{%bool}'; @Colour.name; @str.replace('a', @str[:2]); @str * (@int % 3);
        @str[:1].join(@str|a:int|[:2] for $a in @Ints)""",
    Colour="Colour(1 << @int % 3); list(Colour)[@int % 3]",
    Point="""Point(@int, @int); Point(y=@int, x=@int); @Point.moved(@int); Point(*@Pair);
        replace(@Point, y=@int); max(@Point, @Point)""",
    Thing="_thing(@int); @Point if @test else Door(@Colour, @Maybe)",
    Maybe="""@int if @test else None; @Table.get(@int); min(@Ints, default=None); _maybe(@int);
        next(($a for $a in @Ints if @test|a:int|), None)""",
    Pair="""(@int, @int); (@int, @int); divmod(@int, @int or 2); min(@Pair, @Pair);
        max(@Pairs, key=lambda $a: @int|a:Pair|, default=@Pair)""",
    Ints="""[@int, @int]; @Ints + @Ints; [*@Ints, @int]; @Ints[@int:]; @Ints[:@int]; @Ints[::-1];
        @Ints[@int:@int:@int or -1]; @Ints * (@int % 3); @Ints or @Ints; list(range(@int % 5));
        list(range(@int % 7, -2, -2)); [@int|a:int| for $a in @Ints]; sorted(@Bag); list(@Table);
        [@int|a:int| for $a in @Ints if @test|a:int|]; list(reversed(@Ints));
        [@int|a:Ints,b:int| for $a in @Grid for $b in $a]; [@int|a:int,b:int| for $a, $b in @Pairs];
        sorted(@Ints); sorted(@Ints, key=lambda $a: @int|a:int|, reverse=@bool);
        list(map(lambda $a: @int|a:int|, @Ints)); (@Grid or [[1]])[0]; [ord($a) for $a in @str]""",
    Pairs="""list(zip(@Ints, @Ints)); list(enumerate(@Ints, @int)); list(@Table.items());
        [@Pair|a:int| for $a in @Ints]; sorted(@Pairs); @Pairs + [@Pair]""",
    Grid="""[@Ints, @Ints]; [@Ints|a:int| for $a in range(@int % 3)]; @Grid[::-1]; sorted(@Grid);
        [list($a) for $a in zip(*@Grid)]; [@Ints|a:Ints| for $a in @Grid if @test|a:Ints|]""",
    Bag="""set(@Ints); {@int, @int}; @Bag | @Bag; @Bag & @Bag; @Bag - @Bag; @Bag ^ @Bag;
        {@int|a:int| for $a in @Ints}; {$a // 2 for $a in @Bag}; set(@Table); @Bag.union(@Ints)""",
    Table="""{@int: @int, @int: @int}; dict(@Pairs); @Table | @Table; {**@Table, @int: @int};
        {@int|a:int|: @int|a:int| for $a in @Ints}""",
)
# These often raise, so they are rare: a program that always raises shows little.
FAILING = _table(
    int="""@Ints[@int]; @int // @int; @int % @int; @Table[@int]; @Ints.index(@int); max(@Ints);
        int(@float) % 1000; round(@float) % 1000; @Grid[@int][@int]; 1 << min(@int, 9)""",
    float="@float / @float; @int / @int",
    str="@str[@int]",
    Colour="Colour(@int)",
)

# `!` is the variable that changes.
UPDATES = _table(
    int="! += @int; ! -= @int; ! ^= @int; ! //= @int or 2; ! *= @int % 3 + 1; ! += @bool",
    bool="! = not !; ! &= @bool; ! |= @bool",
    float="! += @float; ! *= @float; ! -= @int",
    str="! += @str[:2]",
    Point="! = replace(!, x=@int)",
)
MUTATIONS = _table(
    Ints="""!.append(@int); !.append(@int); !.extend(@Ints[:2]); ! += [@int]; !.reverse(); !.sort();
        !.insert(@int % 9 - 4, @int); if !: ![@int % len(!)] = @int; if !: ![-1] += @int;
        if !: !.pop(); if !: ![0], ![-1] = ![-1], ![0]; if len(!) > 1: del ![1];
        if 1 in !: !.remove(1); if len(!) > 1: !.append(!.pop(0) - !.pop())""",
    Pairs="!.append(@Pair); !.sort(reverse=True); if !: ![0] = @Pair",
    Grid="""!.append([@int]); if !: ![-1].append(@int); if ! and ![0]: ![0][-1] = @int;
        if ! and ![-1]: ![-1][0] += @int; if !: ![0] = @Ints[:3]""",
    Bag="!.add(@int); !.add(@int); !.discard(@int); ! |= {@int}; ! -= {@int}; !.update(@Ints[:2])",
    Table="""![@int] = @int; ![@int % 3] = !.get(1, 0) + @int; !.pop(@int, 0);
        !.setdefault(@int, @int); !.update({@int: @int}); if 1 in !: ![1] += @int""",
)

# `...` is a block, which may name the variables that it can read.
LOOPS = [
    "for $a in @Ints:\n ...|a:int|",
    "for $a in range(@int % 4 + 1):\n ...|a:int|",
    "for $a in sorted(@Bag):\n ...|a:int|",
    "for $a, $b in enumerate(@Ints):\n ...|a:int,b:int|",
    "for $a, $b in @Pairs:\n ...|a:int,b:int|",
    "for $a, $b in @Table.items():\n ...|a:int,b:int|",
    "for $a in @Grid:\n ...|a:Ints|",
    "for $a in @str:\n ...|a:str|",
    "$a = 0\nwhile $a < 3 and @test|a:int|:\n $a += 1\n ...|a:int|",
    "$a = @int % 4\nwhile True:\n $a -= 1\n if $a < 0: break\n ...|a:int|",
]
BRANCHES = [
    "if @test:\n ...",
    "if @test:\n ...\nelse:\n ...",
    "if @test:\n ...\nelif @test:\n ...\nelse:\n ...",
    "$a = @Maybe\nif $a is not None:\n ...|a:int|",
    "if ($a := @Maybe) is None or @test|a:int|:\n ...\nelse:\n ...|a:int|",
    "$a = @Thing\nif isinstance($a, Point):\n ...|a:Point|\nelse:\n $b = $a.width\n ...|b:Maybe|",
    "match @int % 4:\n case 0 | 2:\n  ...\n case $a if @test|a:int|:\n  ...|a:int|",
    "match @Thing:\n case Point($a, y=1):\n  ...|a:int|\n case Door(Colour.GREEN, $b):\n"
    "  ...|b:Maybe|\n case _:\n  ...",
    "match @Ints:\n case [$a]:\n  ...|a:int|\n case [$b, *$c]:\n  ...|b:int,c:Ints|",
    "match @Pair:\n case (0, $a) | ($a, 0):\n  ...|a:int|\n case ($b, _):\n  ...|b:int|",
]
