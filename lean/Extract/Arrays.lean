import Extract.Arrays.Reductions
import Extract.Arrays.Arrangements
import Extract.Arrays.Untyped

/-! NumPy's arrays of integers and booleans, as translated definitions use them. -/
