"""The page: one HTML file that shows a model, its record and what is proved about them.

`page` fills the template from a `Subject`. `player` makes the data that the script reads, with
`layers` and `tables`, and `sources` pairs Python with its Lean.
"""
