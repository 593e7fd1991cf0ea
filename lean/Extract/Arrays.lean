import Extract.Arrays.Reductions
import Extract.Arrays.Arrangements

/-! NumPy's arrays of integers and booleans, as translated definitions use them. -/
