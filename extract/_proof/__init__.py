"""From a model's source and a record to a Lake project, and from its build to a verdict.

    source ─► collector ─► evidence ─► generator ─► folders ─► build

`generator` is a pure function, and runs none of the model's Python. What Python computed reaches
it as `Evidence`, which is plain data. `interface` and `twins` write what the kernel runs, and
`recordings` the checks, from the tables of `store`.
"""
