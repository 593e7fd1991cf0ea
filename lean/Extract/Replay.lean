import Extract.Replay.Attempts
import Extract.Replay.Tables
import Extract.Replay.Winning

/-! What generated proofs import. `Replay/Statements.lean` says what their theorems mean. -/
