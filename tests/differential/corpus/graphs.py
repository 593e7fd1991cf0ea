"""Objects that several names refer to: identity, cycles and recursive types."""

from __future__ import annotations

import copy
from dataclasses import dataclass, field
from typing import Union


class Piece:
    def __init__(self, x):
        self.x = x
        self.marks = []

    def bumps(self, other):
        return self is not other and self.x == other.x


class Board:
    def __init__(self, places):
        self.pieces = [Piece(x) for x in places]
        self.chosen = self.pieces[0] if self.pieces else None

    def push(self, piece):
        piece.x += 1
        return [other.x for other in self.pieces if piece.bumps(other)]


class Parent:
    def __init__(self, n):
        self.n = n
        self.child = Child(self)


class Child:
    def __init__(self, parent):
        self.parent = parent

    def nag(self):
        self.parent.n -= 1


class Link:
    def __init__(self, value, following=None):
        self.value, self.following = value, following


@dataclass
class Node:
    value: int
    left: Node | None = None
    right: Node | None = None


@dataclass
class Ring:
    value: int
    after: Ring | None = None


@dataclass
class Folder:
    size: int
    inside: list[Folder] = field(default_factory=list)


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Sum:
    left: Term
    right: Term


Term = Number | Sum
Nested = Union[int, list["Nested"]]


@dataclass
class Pair:
    first: list[int]
    second: list[int]


@dataclass(frozen=True)
class Holder:
    items: list[int]


TWO = Sum(Number(1), Sum(Number(0), Number(1)))


def chosen_is_in_the_list(places: list[int]) -> tuple[list[int], list[int]]:
    board = Board(places)
    bumped = board.push(board.chosen)
    return bumped, [piece.x for piece in board.pieces]


def equal_means_identical(n: int) -> tuple[bool, bool, bool]:
    one, other = Piece(n), Piece(n)
    chosen = one if n > 0 else other
    return one == other, chosen == one, chosen in [other]


def removed_by_identity(places: list[int], index: int) -> list[int]:
    pieces = [Piece(x % 2) for x in places]
    for number, piece in enumerate(pieces):
        piece.marks.append(number)
    pieces.remove(pieces[index])
    return [piece.marks[0] for piece in pieces]


def objects_as_keys(places: list[int]) -> tuple[list[int], int]:
    pieces = [Piece(x) for x in places]
    homes = {piece: piece.x for piece in pieces}
    seen = set()
    for piece in pieces + pieces[:1]:
        piece.x += 1
        seen.add(piece)
    return [piece.x - homes[piece] for piece in pieces], len(seen)


def lists_by_identity(numbers: list[int]) -> tuple[bool, bool]:
    chosen = numbers if len(numbers) > 1 else list(numbers)
    return chosen is numbers, chosen == numbers


def child_changes_its_parent(n: int) -> int:
    parent = Parent(n)
    parent.child.nag()
    parent.child.parent.child.nag()
    return parent.n


def deep_copy_keeps_sharing(places: list[int]) -> tuple[list[int], list[int], bool]:
    board = Board(places)
    other = copy.deepcopy(board)
    other.push(other.chosen)
    other.chosen.marks.append(1)
    marks = [len(piece.marks) for piece in board.pieces + other.pieces]
    return [piece.x for piece in board.pieces + other.pieces], marks, other.chosen is board.chosen


def deep_copy_of_a_cycle(n: int) -> tuple[int, int]:
    parent = Parent(n)
    other = copy.deepcopy(parent)
    other.child.nag()
    return parent.n, other.n


def reversed_in_place(numbers: list[int]) -> list[int]:
    head = None
    for number in numbers:
        head = Link(number, head)
    previous = None
    while head:
        head.following, previous, head = previous, head, head.following
    found = []
    while previous is not None:
        found.append(previous.value)
        previous = previous.following
    return found


def _inserted(node, value):
    if node is None:
        return Node(value)
    if value < node.value:
        node.left = _inserted(node.left, value)
    else:
        node.right = _inserted(node.right, value)
    return node


def _in_order(node):
    return [*_in_order(node.left), node.value, *_in_order(node.right)] if node else []


def search_tree(numbers: list[int]) -> list[int]:
    root = None
    for number in numbers:
        root = _inserted(root, number)
    return _in_order(root)


def tree_is_returned(numbers: list[int]) -> Node | None:
    root = None
    for number in numbers:
        root = _inserted(root, number)
    return root


def trees_are_equal(a: int, b: int) -> tuple[bool, str]:
    return Node(1, Node(a)) == Node(1, Node(b)), repr(Node(1, None, Node(a % 5)))


def ring_is_given(ring: Ring) -> int:
    if ring.after is not None:
        ring.after.value += 1
    return ring.value


def ring_is_made(n: int) -> Ring:
    first = Ring(n)
    first.after = Ring(n + 1, first)
    return first


def _total(folder):
    return folder.size + sum(_total(one) for one in folder.inside)


def children_in_a_list(n: int) -> int:
    root, shared = Folder(1), Folder(n)
    root.inside += [Folder(2, [shared]), shared]
    shared.size += 1
    return _total(root)


def _value(term):
    match term:
        case Number(value):
            return value
        case Sum(left, right):
            return _value(left) + _value(right)


def frozen_tree(term: Sum) -> tuple[int, bool]:
    return _value(Sum(term, TWO)), term == TWO


def _flat(nested):
    return [nested] if isinstance(nested, int) else [x for one in nested for x in _flat(one)]


def nested_lists(nested: Nested) -> list[int]:
    return _flat(nested)


def one_list_in_two_fields(numbers: list[int]) -> Pair:
    own = list(numbers)
    pair = Pair(own, own)
    pair.first.append(1)
    return pair


def list_in_a_frozen_field(n: int) -> list[int]:
    items = [n]
    holder = Holder(items)
    items.append(1)
    holder.items.append(2)
    return items


def trie_of_dicts(words: list[str], wanted: str) -> tuple[bool, int]:
    root = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node["$"] = True
    node = root
    for letter in wanted:
        if letter not in node:
            return False, len(root)
        node = node[letter]
    return "$" in node, len(root)


class Trie:
    def __init__(self):
        self.root = {}

    def add(self, word):
        node = self.root
        for letter in word:
            if letter not in node:
                node[letter] = {}
            node = node[letter]


def trie_in_a_field(words: list[str]) -> int:
    trie = Trie()
    for word in words:
        trie.add(word)
    return len(trie.root)


CHAIN = Link(1, Link(2, Link(3)))


def _second():
    return CHAIN.following


def constant_is_the_same_each_time(n: int) -> tuple[bool, int]:
    other = CHAIN.following if n > 0 else CHAIN.following.following
    return other is _second(), other.value
