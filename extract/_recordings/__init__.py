"""From files to episodes, with no model.

`folders` finds the files, and `files` reads one: `streams` cuts it into entries, `formats` makes a
line of each (with `tables`, `itf`, and `arranger` for a log's `fields`), `dialects` makes an event
of a line, and `runs` joins the events into the types of `episodes`.
"""
