import Extract.Py.Tables
import Extract.Py.Numbers
import Extract.Py.Notation

/-! Python's values and operations, as translated definitions use them. -/
