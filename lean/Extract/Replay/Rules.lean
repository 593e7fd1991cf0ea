import Extract.Replay.Statements

/-! From a check that the kernel runs quickly on a few transitions, to `consistent` and `guard_hits`. -/

namespace Extract.Replay

theorem both {a b : Bool} (h : (Bool.rec false b a : Bool) = true) : a = true ∧ b = true := by
  cases a
  · cases h
  · exact ⟨rfl, h⟩

/-- `p` of a result that is not a failure. -/
noncomputable def okAnd (result : Res α) (p : α → Bool) : Bool := Res.rec p false false result

theorem okAnd_true {result : Res α} (h : okAnd result p = true) :
    ∃ value, result = .ok value ∧ p value = true := by
  cases result with
  | ok value => exact ⟨value, rfl, h⟩
  | raised | unknown => cases h

/-- The rule accepts every transition, and is in scope for just so many. -/
noncomputable def tally (inScope holds : τ → Res Bool) (ts : List τ) : Nat → Bool :=
  List.rec (Nat.beq (nat_lit 0))
    (fun t _ rest n => okAnd (inScope t) fun applies =>
      Bool.rec (rest n) (okAnd (holds t) (Bool.rec false (Nat.rec false (fun m _ => rest m) n) ·))
        applies)
    ts

theorem tally_true {rule : Rule τ} {ts : List τ} {n : Nat}
    (h : tally rule.inScope rule.holds ts n = true) :
    (∀ t ∈ ts, rule.Accepts t) ∧ rule.hits ts = n := by
  induction ts generalizing n with
  | nil => exact ⟨nofun, Nat.eq_of_beq_eq_true h⟩
  | cons t ts ih =>
    obtain ⟨applies, scope, h⟩ := okAnd_true h
    unfold Rule.hits
    rw [scope]
    cases applies with
    | false =>
      exact ⟨fun | _, .head _ => .inl scope | u, .tail _ m => (ih h).1 u m, (ih h).2⟩
    | true =>
      obtain ⟨_, holds, h⟩ := okAnd_true h
      obtain ⟨rfl, h⟩ := both h
      cases n with
      | zero => cases h
      | succ n =>
        exact ⟨fun | _, .head _ => .inr ⟨scope, holds⟩ | u, .tail _ m => (ih h).1 u m,
          congrArg (· + 1) (ih h).2⟩

noncomputable def tallies (rules : List (Rule τ)) (ts : List τ) : List Nat → Bool :=
  List.rec List.isEmpty
    (fun rule _ rest counts => counts.casesOn false fun n others =>
      Bool.rec false (rest others) (rule.casesOn fun _ inScope holds => tally inScope holds ts n))
    rules

/-- Every rule accepts every transition, and these are the rules' hits. -/
structure Tallied (rules : List (Rule τ)) (ts : List τ) (counts : List Nat) : Prop where
  accepted : ∀ t ∈ ts, ∀ rule ∈ rules, rule.Accepts t
  counted : rules.map (·.hits ts) = counts

theorem Tallied.of {rules : List (Rule τ)} (h : tallies rules ts counts = true) :
    Tallied rules ts counts := by
  induction rules generalizing counts with
  | nil =>
    cases counts with
    | nil => exact ⟨fun _ _ => nofun, rfl⟩
    | cons => cases h
  | cons rule rules ih =>
    cases counts with
    | nil => cases h
    | cons n counts =>
      obtain ⟨first, others⟩ := both h
      obtain ⟨accepted, rfl⟩ := tally_true (rule := rule) first
      exact ⟨fun | t, m, _, .head _ => accepted t m | t, m, r, .tail _ n => (ih others).1 t m r n,
        congrArg _ (ih others).2⟩

/-- `∀ x ∈ xs, p x`, under a name that Lean can build up piece by piece. -/
def Each (p : α → Prop) (xs : List α) : Prop := ∀ x ∈ xs, p x

theorem Each.nil : Each p [] := nofun

theorem Each.cons (first : p x) (rest : Each p xs) : Each p (x :: xs)
  | _, .head _ => first
  | y, .tail _ m => rest y m

theorem Each.append (left : Each p xs) (right : Each p ys) : Each p (List.append xs ys) := by
  induction xs with
  | nil => exact right
  | cons x xs ih => exact .cons (left x (.head _)) (ih fun y m => left y (.tail _ m))

theorem hits_append (rule : Rule τ) (ts us : List τ) :
    rule.hits (List.append ts us) = rule.hits ts + rule.hits us := by
  induction ts with
  | nil => exact (Nat.zero_add _).symm
  | cons t ts ih =>
    show rule.hits (t :: List.append ts us) = _
    rw [Rule.hits, Rule.hits, ih]
    split
    · exact Nat.add_right_comm ..
    · rfl

theorem Tallied.append {rules : List (Rule τ)} (left : Tallied rules ts a)
    (right : Tallied rules us b) : Tallied rules (List.append ts us) (List.zipWith Nat.add a b) where
  accepted := Each.append left.accepted right.accepted
  counted := by
    rw [← left.counted, ← right.counted]
    clear left right
    induction rules with
    | nil => rfl
    | cons rule rules ih => exact congr (congrArg List.cons (hits_append rule ts us)) ih

theorem Tallied.total {rules : List (Rule τ)} (h : Tallied rules ts sums) (equal : sums = counts) :
    Tallied rules ts counts := equal ▸ h

theorem Tallied.named {rules : List (Rule τ)} (h : Tallied rules ts counts) :
    rules.map (fun rule => (rule.name, rule.hits ts))
      = List.zipWith (fun rule n => (rule.name, n)) rules counts := by
  rw [← h.counted]
  clear h
  induction rules with
  | nil => rfl
  | cons rule rules ih => exact congrArg _ ih

def showHits (hits : List (String × Nat)) : IO Unit :=
  IO.println ("GUARD_HITS " ++ ",".intercalate (hits.map fun (name, n) => s!"{name}={n}"))

/-- Prints the numbers that a theorem states. -/
@[macro_inline] def printHits {counted hits : List (String × Nat)} (_ : counted = hits) : IO Unit :=
  showHits hits

end Extract.Replay
