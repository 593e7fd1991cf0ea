"""From files to episodes, with no model.

`folders` finds the files, `streams` cuts one into entries, `dialects` makes an event of an entry,
and `runs` joins the events into the types of `episodes`.
"""
