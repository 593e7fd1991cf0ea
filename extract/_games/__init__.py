"""A model that is a game's own source, on top of the installed `arcengine`.

`engine.py` finds the engine. `playing.py` has the `start`, `step` and `render` of such a model, and
`stand_ins.py` what the compiler reads in the place of the engine's pydantic classes. `reach.py`
says which names play can touch, `states.py` cuts a game down to those, and `runs.py` gets the
states of a recording from the real engine.
"""
