import Extract.Py.Tables
import Extract.Py.Numbers
import Extract.Py.Notation
import Extract.Py.Store

/-! Python's values and operations, as translated definitions use them. -/
