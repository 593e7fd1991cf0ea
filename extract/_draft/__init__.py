"""From a record of screens to the source of a model, by a search for a short program.

`seeing` takes the screens apart into a grid, movers and gauges. `learning` finds how each of those
changes. `writing` turns both into Python, which may call what is in `library`. `search` runs them.

A mechanic exists once, as the Python that a draft will hold: the search evaluates that very text.
"""
