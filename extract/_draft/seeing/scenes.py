"""A scene is one way to take all of the screens apart: on a grid of cells, or pixel by pixel."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from ..._screens.components import to_numpy
from ..._screens.pictures import Screen
from ..footage import Footage
from ..library.looking import UNKNOWN, Pixels, cells_of, enlarged, pixels_of
from ..library.mechanics import ABSENT, ARROWS, CLEAR, Bar, Box, Grid, Panel, clicked_pixel
from ..spelling import COLOURS, fresh
from .areas import boxes_over, commonest
from .bars import SEE_THROUGH, find_bars, finest, lengths
from .boards import find_boards
from .cursors import find_cursor
from .flashes import Flash, find_flashes
from .grids import border_of, grids_of, strays
from .marks import Mark, find_mark, leads, without_traces
from .movers import Mover
from .panels import panel_of, regions
from .switches import Switches, find_switches
from .tracking import MOST_MOVERS, find_movers

_FEW_GAUGES, _MOST_GAUGES = 6, 16
# For how many screens a gauge may still show what an earlier attempt did.
_LINGERS = 16
_FEW_TRACES = 4


@dataclass(eq=False)
class Gauge:
    shape: Bar | Panel
    # By frame: the length or the look, ABSENT in a level without it, and None where in doubt.
    values: list[int | None]
    is_under: bool = False
    # Levels whose first screen seems to show it, though nothing ever happens there.
    look_alikes: tuple[int, ...] = ()
    name: str = ""
    hides_mark: bool = False
    # The frames in which it may still show what an earlier attempt did.
    leftovers: set[int] = field(default_factory=set)

    @property
    def changes(self) -> int:
        return _changes(self.values)


@dataclass(eq=False)
class Scene:
    footage: Footage
    grids: dict[int, Grid] | None
    mark: Mark | None
    # The colour around the grid.
    border: int = 0
    movers: list[Mover] = field(default_factory=list)
    # By frame, what is under the movers. Empty unless its cells change.
    boards: list[Screen] = field(default_factory=list)
    # What a cell of the board becomes under a mover.
    leaves: dict[int, int] = field(default_factory=dict)
    switches: Switches | None = None
    # By name.
    flashes: dict[str, Flash] = field(default_factory=dict)
    gauges: list[Gauge] = field(default_factory=list)
    # Parts of the overlay that a level's first screen does not give away.
    on_top: list[Box] = field(default_factory=list)
    overlay_hides_mark: bool = False

    @property
    def is_tidy(self) -> bool:
        """Many gauges are a sign that this is not the way to see the screens."""
        return len(self.gauges) <= _FEW_GAUGES


def scenes_of(footage: Footage) -> Iterator[Scene]:
    """The likelier ones first."""
    mark, pixels = find_mark(footage, {})
    grids = grids_of(footage, pixels)
    if grids and not mark and footage.has_clicks:
        grids = _marked_grids(footage, grids)
    on_grid = _on_grid(footage, grids, MOST_MOVERS) if grids else None
    is_likely = on_grid is not None and len(on_grid.gauges) <= _FEW_GAUGES / 2
    if on_grid and is_likely:
        yield from _with_fewer_pieces(on_grid)
    by_pixel, rest = _by_pixel(footage, mark, pixels)
    scenes = [by_pixel] if not on_grid or is_likely else [on_grid, by_pixel]
    if (not on_grid or len(on_grid.gauges) == _MOST_GAUGES) and (
        fine := _with_board(by_pixel, rest)
    ):
        scenes.insert(-1, fine)
    fewest = min(len(one.gauges) for one in (*scenes, on_grid or by_pixel))
    for scene in sorted(scenes, key=lambda one: len(one.gauges)):
        # So many gauges are slow to learn, and a sign that this is not the way to see it.
        if len(scene.gauges) < _MOST_GAUGES or fewest == _MOST_GAUGES:
            yield from _with_fewer_pieces(scene) if scene.is_tidy else [scene]


def _marked_grids(footage: Footage, grids: dict[int, Grid]) -> dict[int, Grid]:
    """A mark in the middle of the clicked cell may give away a finer grid than the things do."""
    if find_mark(footage, grids)[0]:
        return grids
    for parts in (2, 3, 4):
        if all(grid.cell % parts == 0 and grid.cell > parts for grid in grids.values()):
            finer = {
                level: Grid(cell // parts, left, top, columns * parts, rows * parts)
                for level, (cell, left, top, columns, rows) in grids.items()
            }
            if find_mark(footage, finer)[0]:
                return finer
    return grids


def _with_fewer_pieces(scene: Scene) -> Iterator[Scene]:
    """Also with fewer pieces: the others may be better told as colours of the board."""
    steered = sum(bool(mover.headings) for mover in scene.movers[:1])
    if not (grids := scene.grids) or not scene.movers:
        yield scene
        return
    own, *others = (commonest(to_numpy(mover.looks[0])) for mover in scene.movers)
    # The keys may steer all the cells of a colour.
    is_common = own in others or any(own in to_numpy(board) for board in scene.boards[:20])
    if steered and is_common:
        yield _on_grid(scene.footage, grids, 0)
    if len(scene.movers) <= steered + 1:
        yield scene
    if len(scene.movers) > steered:
        yield _on_grid(scene.footage, grids, steered)
    if len(scene.movers) > steered + 1:
        yield scene


def _on_grid(footage: Footage, grids: dict[int, Grid], most_movers: int) -> Scene:
    mark, pixels = find_mark(footage, grids)
    scene = Scene(footage, grids, mark)
    borders = [border_of(pixels[f[0]], grids[level]) for level, f in footage.frames.items()]
    scene.border = commonest(np.array(borders))
    films, drawn = {}, np.empty_like(pixels)
    clean = without_traces(footage, grids, mark, pixels) if mark else pixels
    for level, frames in footage.frames.items():
        grid = grids[level]
        apart = strays(clean[frames], footage.follows[frames], grid)
        films[level] = np.array([cells_of(screen, grid, apart) for screen in clean[frames]])
        for cells, screen in zip(films[level], pixels[frames], strict=True):
            if cells.min() == UNKNOWN:
                cells[:] = np.where(cells == UNKNOWN, cells_of(screen, grid, apart), cells)
        drawn[frames] = [enlarged(one, grid, scene.border, footage.size) for one in films[level]]
    over = _over(footage, clean, drawn)
    scene.movers, rest = find_movers(footage, films, is_grid=True, most=most_movers)
    scene.boards, scene.leaves = find_boards(footage, scene.movers, rest)
    is_steered = any(mover.headings for mover in scene.movers)
    if most_movers and not is_steered and _may_have_cursor(footage, over):
        scene.movers[:0] = filter(None, [find_cursor(footage, grids, films, over)])
    flashes, over = find_flashes(footage, grids, _named(scene).movers, over)
    for flash in flashes:
        name = f"{COLOURS[commonest(to_numpy(flash.looks[0]))]}_mark"
        scene.flashes[fresh(name, scene.flashes)] = flash
    on_top = np.zeros(pixels.shape[1:], bool)
    for frames in footage.frames.values():
        on_top |= ~_changing(over[frames]) & (over[frames].max(axis=0) == drawn[frames[0]])
    scene.on_top = boxes_over(on_top)
    _find_gauges(scene, over, np.zeros_like(on_top))
    if mark:
        lead, is_overlay = leads(footage, grids, mark), (over[0] != SEE_THROUGH) & (over[0] >= 0)
        for gauge in scene.gauges:
            own = pixels_of(footage.size, gauge.shape)
            gauge.hides_mark = bool(2 * (lead[own] < 0).sum() > (lead[own] > 0).sum())
            is_overlay &= ~own
        scene.overlay_hides_mark = bool(lead[is_overlay & (over[0] != scene.border)].sum() < 0)
    return _named(scene)


def _may_have_cursor(footage: Footage, over: Pixels) -> bool:
    """Whether arrows often change what lies over the cells."""
    later = np.flatnonzero([action in ARROWS for action in footage.actions])
    old, new = over[later - 1], over[later]
    return bool(
        5 * ((old != new) & (old >= 0) & (new >= 0)).any(axis=(1, 2)).sum() > len(later) + 10
    )


def _over(footage: Footage, pixels: Pixels, drawn: Pixels) -> Pixels:
    """What lies over the cells. A pixel in its cell's colour may be clear, or drawn in that."""
    bits = np.where(pixels >= 0, 1 << np.maximum(pixels, 0).astype(np.int32), 0)
    is_same = pixels == drawn
    shown = {
        n: np.bitwise_or.reduce(np.where(is_same[f], 0, bits[f])) for n, f in footage.frames.items()
    }
    # A gauge is drawn alike in all levels, though not each shows that.
    is_gauge = np.any([one & (one - 1) for one in shown.values()], axis=0)
    anywhere = np.bitwise_or.reduce(list(shown.values())) * is_gauge
    over = np.empty_like(pixels)
    for level, own in footage.frames.items():
        is_own = bits[own] & (shown[level] | anywhere) != 0
        is_ever_clear = (is_same[own] & ~is_own).any(axis=0)
        in_doubt = np.where(is_own, UNKNOWN, SEE_THROUGH)
        over[own] = np.where(is_same[own] & is_ever_clear, in_doubt, pixels[own])
    return np.where(pixels < 0, UNKNOWN, over)


def _changing(film: Pixels) -> Pixels:
    return np.asarray(np.where(film < 0, 127, film).min(axis=0) < film.max(axis=0))


def _by_pixel(footage: Footage, mark: Mark | None, pixels: Pixels) -> tuple[Scene, Pixels]:
    """Also the frames without the pieces."""
    scene = Scene(footage, None, mark, switches=find_switches(footage))
    films = {level: pixels[frames] for level, frames in footage.frames.items()}
    if scene.switches:
        for level, film in films.items():
            film[:, pixels_of(footage.size, *scene.switches.boxes[level])] = UNKNOWN
    scene.movers, rest = find_movers(footage, films, is_grid=False)
    left = np.empty_like(pixels)
    for level, frames in footage.frames.items():
        left[frames] = rest[level]
    hides = np.zeros(pixels.shape[1:], bool)
    for mover in scene.movers:
        for frame, cells in enumerate(left):
            hides |= (mover.sheet(frame, cells) != CLEAR) & (cells >= 0)
    _find_gauges(scene, without_traces(footage, {}, mark, left) if mark else left, ~hides)
    return _named(scene), left


def _is_local(scene: Scene, gauge: Gauge) -> bool:
    """Whether it mostly changes where a click or the first piece is."""
    footage, values = scene.footage, gauge.values
    own = np.argwhere(pixels_of(footage.size, gauge.shape))[:, ::-1]
    known = [n for n, value in enumerate(values) if value is not None or not footage.follows[n]]
    near = []
    for old, new in pairwise(known):
        if footage.follows[new] and values[old] != values[new]:
            places = [clicked_pixel(one) for one in footage.actions[old + 1 : new + 1] if one]
            places += [at for one in scene.movers[:1] for at in one.places[old : new + 1] if at]
            near.append(np.abs(own[:, None] - places).max(axis=2).min() <= 2)
    return 2 * sum(near) >= len(near)


def _with_board(scene: Scene, rest: Pixels) -> Scene | None:
    """As a board whose cells are single pixels, if the pieces are as small."""
    footage = scene.footage
    if scene.switches or not all(mover.is_one_cell for mover in scene.movers):
        return None
    gauges = [gauge for gauge in scene.gauges if not _is_local(scene, gauge)]
    is_gauge = pixels_of(footage.size, *(gauge.shape for gauge in gauges))
    films = {
        n: np.where(is_gauge, footage.pixels[own[0]], rest[own])
        for n, own in footage.frames.items()
    }
    boards, leaves = find_boards(footage, scene.movers, films)
    return replace(scene, gauges=gauges, boards=boards, leaves=leaves) if boards else None


def _find_gauges(scene: Scene, film: Pixels, is_under: Pixels) -> None:
    """`is_under` tells the pixels that were never seen to hide a mover."""
    footage = scene.footage
    free = {level: np.ones(film.shape[1:], bool) for level in footage.frames}
    changing = {level: _changing(film[frames]) for level, frames in footage.frames.items()}

    def add(shape: Bar | Panel, values: list[int | None], levels: list[int]) -> None:
        mask = pixels_of(footage.size, shape)
        series = {n: [values[k] for k in footage.frames[n]] for n in levels}
        rates = {n: _changes(own) / len(own) for n, own in series.items()}
        expected = {n: max(rates.values()) * len(footage.frames[n]) for n in levels}
        idle = [n for n in levels if not scene.grids and not rates[n] and expected[n] > 4]
        for level, frames in footage.frames.items():
            if level in levels and level not in idle:
                free[level] &= ~mask
            else:
                for frame in frames:
                    values[frame] = ABSENT
        scene.gauges.append(Gauge(shape, values, bool(is_under[mask].all()), tuple(sorted(idle))))

    for level, frames in footage.frames.items():
        follows = footage.follows[frames]
        for found in find_bars(film[frames], follows, changing[level] & free[level], free[level]):
            values = lengths(film, bar := finest(film, found))
            if scene.grids and _is_more(film[frames], bar, [values[k] for k in frames]):
                free[level] |= pixels_of(footage.size, bar)
                continue
            shown = [n for n, f in footage.frames.items() if any(values[k] is not None for k in f)]
            add(bar, values, shown)
    masks = {
        level: list(regions(film[frames], footage.follows[frames], changing[level] & free[level]))
        for level, frames in footage.frames.items()
    }
    for level, frames in footage.frames.items():
        for mask in masks[level]:
            if not free[level][mask].all():
                continue
            if scene.grids:
                mask = _joined(mask, [one for found in masks.values() for one in found])
            looks = {row.tobytes() for row in film[frames][:, mask]}
            levels = [
                other
                for other, own in footage.frames.items()
                if free[other][mask].all()
                and (scene.grids or film[own[0]][mask].tobytes() in looks)
            ]
            where = np.flatnonzero(np.isin(footage.levels, levels))
            if len(where) and (panel := panel_of(film[where], footage.follows[where], mask)):
                states = dict(zip(where.tolist(), panel[1], strict=True))
                add(panel[0], [states.get(frame) for frame in range(len(film))], levels)
    gauges = [gauge for gauge in scene.gauges if not _is_a_trace(scene, gauge, film)]
    scene.gauges = _chosen(gauges, footage)
    for gauge in scene.gauges:
        _doubt_leftovers(gauge, footage)


def _is_more(film: Pixels, bar: Bar, values: list[int | None]) -> bool:
    """Whether its pixels have only a few looks, and some of those are no length of it."""
    series = film[:, pixels_of(film.T.shape[:2], bar)]
    is_whole = series.min(axis=1) >= 0
    odd = sum(value is None for value, ok in zip(values, is_whole, strict=True) if ok)
    return odd > max(2, len(values) / 50) and len(np.unique(series[is_whole], axis=0)) <= 8


def _doubt_leftovers(gauge: Gauge, footage: Footage) -> None:
    """An attempt that does not begin as most do may show the end of an earlier one, for a while."""
    values, firsts = gauge.values, np.flatnonzero(~footage.follows).tolist()
    for first, end in pairwise([*firsts, len(values)]):
        level = footage.levels[first]
        peers = [n for n in firsts if isinstance(gauge.shape, Panel) or footage.levels[n] == level]
        usual = values[peers[0]]
        stale = next((n for n in range(first, end) if values[n] == usual), end) - first
        if first + stale < end:
            is_brief = stale < _LINGERS or isinstance(gauge.shape, Panel)
        else:
            is_brief = stale < _LINGERS and len(set(values[first:end])) == 1
        if usual not in (None, ABSENT) and values[first] != ABSENT and is_brief:
            gauge.leftovers.update(range(first, first + min(stale, _LINGERS)))


def _changes(values: list[int | None]) -> int:
    return sum(old != new for old, new in pairwise(one for one in values if one is not None))


def _is_a_trace(scene: Scene, gauge: Gauge, film: Pixels) -> bool:
    """Whether it shows only a mark's colours, seldom and briefly: a mark that was not followed."""
    looks = [look for one in (scene.mark, *scene.flashes.values()) if one for look in one.looks]
    colours = {n for look in looks for n in np.unique(to_numpy(look)).tolist()}
    series = film[:, pixels_of(scene.footage.size, gauge.shape)]
    is_odd = np.zeros(series.shape, bool)
    for frames in scene.footage.frames.values():
        own = series[frames]
        is_odd[frames] = (own != list(map(commonest, own.T))) & (own >= 0)
    odd = is_odd.any(axis=1).astype(int)
    spells = int((np.diff(odd, prepend=0) > 0).sum())
    is_brief = spells <= _FEW_TRACES and odd.sum() <= _LINGERS * spells
    return is_brief and set(series[is_odd].tolist()) <= colours and bool(colours)


def _chosen(gauges: list[Gauge], footage: Footage) -> list[Gauge]:
    """The busiest. A level that has too many of its own must not crowd out the other levels."""
    ranks, taken = {}, Counter[tuple[int, ...]]()
    for gauge in sorted(gauges, key=lambda one: -one.changes):
        levels = tuple(n for n, own in footage.frames.items() if gauge.values[own[0]] != ABSENT)
        ranks[gauge] = taken[levels]
        taken[levels] += 1
    kept = sorted(ranks, key=ranks.__getitem__)[:_MOST_GAUGES]
    return [gauge for gauge in gauges if gauge in kept]


def _joined(mask: Pixels, others: list[Pixels]) -> Pixels:
    """What lies over a grid is the same in every level, though each may show only a part of it."""
    for other in others * 2:
        if (mask & other).any():
            mask = mask | other
    return mask


def _named(scene: Scene) -> Scene:
    taken: list[str] = []
    for mover in scene.movers:
        is_player = not taken and mover.headings
        colour = COLOURS[commonest(to_numpy(mover.looks[0]))]
        mover.name = fresh("player" if is_player else f"{colour}_piece", taken)
        taken.append(mover.name)
        is_own = mover.headings != scene.movers[0].headings
        mover.steering = f"{mover.name}_heading" if is_own else "heading"
        mover.step = f"{mover.steering}(action)"
    for gauge in scene.gauges:
        if isinstance(shape := gauge.shape, Bar):
            name = f"{COLOURS[shape.full]}_bar"
        else:
            pixels = np.array([to_numpy(look) for look in shape.looks])
            is_plain = all(len(np.unique(look[look >= 0])) <= 1 for look in pixels)
            name = f"{COLOURS[commonest(pixels)]}_{'lamp' if is_plain else 'panel'}"
        gauge.name = fresh(name, taken)
        taken.append(gauge.name)
    return scene
