"""Playing a real ARC-AGI-3 game offline, with the model looking on.

`game` runs the engine, `players` choose the actions, `watcher` compares, and `session` joins them.
"""
