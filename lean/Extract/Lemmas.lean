import Extract.Lemmas.Comprehensions
import Extract.Lemmas.Loops
import Extract.Lemmas.Strings
import Extract.Lemmas.Tables

/-! What `simp` and `grind` know about the runtime. Only proofs by induction import it. -/
