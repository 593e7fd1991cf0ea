"""Playing a real ARC-AGI-3 game offline, with the model looking on.

`catalogue` finds a game, `sources` loads it, `game` runs it and `branches` copies it. `players`
choose the actions, `watcher` compares, `recorder` writes, and `session` joins them.
"""
