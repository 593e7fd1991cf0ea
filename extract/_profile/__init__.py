"""What a proof will cost the kernel, and which lines of the model that is due to.

`sample.py` cuts stretches out of the record, and `stopwatch.py` has Lean check them until a budget
is spent. That is all that `forecast.py` needs, before a build. For a profile, `marks.py` tags the
translation's terms with their lines, `Meters.lean` has the kernel count its work under each tag,
`profiler.py` runs both, and `advice.py` knows the cheaper forms. No theorem rests on any of it.
"""
