import Extract.Search.Certificates
import Extract.Search.Runs
import Extract.Search.Statements

/-! What the proofs that a search finds import. -/
