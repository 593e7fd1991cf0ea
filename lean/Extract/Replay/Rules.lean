prelude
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

/-! The kernel adds up one number for each transition, with a digit of 32 bits for each rule: 1 for a
hit that holds, 0 out of scope, and otherwise more than any count. -/

noncomputable def digit (inScope holds : Res Bool) : Nat :=
  Res.rec (Bool.rec 0 (Res.rec (Bool.rec 65536 1) 65536 65536 holds)) 65536 65536 inScope

theorem digit_cases (inScope holds : Res Bool) :
    (inScope = .ok false ∧ digit inScope holds = 0) ∨
    (inScope = .ok true ∧ holds = .ok true ∧ digit inScope holds = 1) ∨
    digit inScope holds = 65536 := by
  rcases inScope with (_ | _) | _ | _ <;> rcases holds with (_ | _) | _ | _ <;> simp [digit]

noncomputable def digits (t : τ) (rules : List (Rule τ)) : Nat :=
  List.rec (nat_lit 0) (fun rule _ rest =>
    Nat.add (digit (rule.inScope t) (rule.holds t)) (Nat.mul (nat_lit 4294967296) rest)) rules

/-- With these, a project spells `digits` out for a transition that has both readings. -/
theorem digits_cons {rule : Rule τ} (first : one = digit (rule.inScope t) (rule.holds t))
    (later : rest = digits t rules) :
    Nat.add one (Nat.mul (nat_lit 4294967296) rest) = digits t (rule :: rules) := first ▸ later ▸ rfl

theorem spelled {all : Transition R A C → Nat} (both : R → A → R → C → Nat)
    (same : ∀ w action nw ctx, both w action nw ctx = all ⟨some w, action, some nw, ctx⟩) :
    ∀ t, needingBoth (all t) both t = all t
  | ⟨none, _, _, _⟩ | ⟨some _, _, none, _⟩ => rfl
  | ⟨some _, _, some _, _⟩ => same ..

theorem digit_plain (scope : Option α) (holds : Bool) :
    (Option.rec (Bool.rec (nat_lit 65536) (nat_lit 1) holds) (fun _ => nat_lit 0) scope : Nat) =
      digit (noReason (.ok scope)) (.ok holds) := by cases scope <;> cases holds <;> rfl

noncomputable def total (score : τ → Nat) (ts : List τ) : Nat :=
  List.rec (nat_lit 0) (fun t _ rest => Nat.add (score t) rest) ts

noncomputable def packed (counts : List Nat) : Nat :=
  List.rec (nat_lit 0) (fun count _ rest => Nat.add count (Nat.mul (nat_lit 4294967296) rest)) counts

/-- `score` gives the `digits` of so many rules. Each accepts all, and has just so many hits. -/
noncomputable def tallies (score : τ → Nat) (rules : Nat) (ts : List τ) (counts : List Nat) : Bool :=
  Nat.beq (total score ts) (packed counts) &&
    (Nat.beq counts.length rules && (counts.all (Nat.blt · 65536) && Nat.blt ts.length 65536))

/-! These proofs avoid `omega` and `funext`, so that `consistent` rests on `propext` alone. -/

private theorem one_rule (rule : Rule τ) (ts : List τ) :
    let sum := total (fun t => digit (rule.inScope t) (rule.holds t)) ts
    sum ≤ 65536 * ts.length ∧ (sum < 65536 → Each rule.Accepts ts ∧ rule.hits ts = sum) := by
  induction ts with
  | nil => exact ⟨Nat.le_refl _, fun _ => ⟨.nil, rfl⟩⟩
  | cons t ts ih =>
    show digit _ _ + total _ ts ≤ 65536 * (ts.length + 1) ∧
      (digit _ _ + total _ ts < 65536 → _ ∧ _ = digit _ _ + total _ ts)
    rw [Nat.mul_succ, Nat.add_comm (digit ..), Rule.hits]
    rcases digit_cases (rule.inScope t) (rule.holds t) with ⟨out, is⟩ | ⟨hit, holds, is⟩ | is <;>
      rw [is] <;> refine ⟨Nat.add_le_add ih.1 (by decide), fun small => ?_⟩
    · exact ⟨.cons (.inl out) (ih.2 small).1, by rw [out]; exact (ih.2 small).2⟩
    · have rest := ih.2 (Nat.lt_of_succ_lt small)
      exact ⟨.cons (.inr ⟨hit, holds⟩) rest.1, by rw [hit]; exact congrArg (· + 1) rest.2⟩
    · exact absurd small (Nat.not_lt.2 (Nat.le_add_left ..))

private theorem total_cons (rule : Rule τ) (rules : List (Rule τ)) (ts : List τ) :
    total (digits · (rule :: rules)) ts = total (fun t => digit (rule.inScope t) (rule.holds t)) ts +
      4294967296 * total (digits · rules) ts := by
  induction ts with
  | nil => rfl
  | cons t ts ih =>
    show digit _ _ + 4294967296 * digits t rules + total (digits · (rule :: rules)) ts =
      digit _ _ + total _ ts + 4294967296 * (digits t rules + total _ ts)
    rw [ih, Nat.mul_add, Nat.add_add_add_comm]

private theorem same_digits {base a b x y : Nat} (ha : a < base) (hb : b < base)
    (h : a + base * x = b + base * y) : a = b ∧ x = y := by
  have low := congrArg (· % base) h
  simp only [Nat.add_mul_mod_self_left, Nat.mod_eq_of_lt ha, Nat.mod_eq_of_lt hb] at low
  exact ⟨low, Nat.eq_of_mul_eq_mul_left (Nat.zero_lt_of_lt ha) (Nat.add_left_cancel (low ▸ h))⟩

private theorem total_congr (same : ∀ t : τ, one t = other t) : ∀ ts, total one ts = total other ts
  | [] => rfl
  | t :: ts =>
    show Nat.add (one t) (total one ts) = Nat.add (other t) (total other ts) from
      congr (congrArg Nat.add (same t)) (total_congr same ts)

/-- Every rule accepts every transition, and these are the rules' hits. -/
structure Tallied (rules : List (Rule τ)) (ts : List τ) (counts : List Nat) : Prop where
  accepted : ∀ t ∈ ts, ∀ rule ∈ rules, rule.Accepts t
  counted : rules.map (·.hits ts) = counts

theorem Tallied.of {rules : List (Rule τ)} (spelled : ∀ t, score t = digits t rules)
    (h : tallies score rules.length ts counts = true) : Tallied rules ts counts := by
  simp only [tallies, Bool.and_eq_true, Nat.beq_eq, Nat.blt_eq, total_congr spelled] at h
  obtain ⟨sum, length, small, short⟩ := h
  clear spelled
  induction rules generalizing counts with
  | nil => exact List.eq_nil_of_length_eq_zero length ▸ ⟨fun _ _ => nofun, rfl⟩
  | cons rule rules ih =>
    obtain _ | ⟨count, counts⟩ := counts
    · cases length
    simp only [List.all_cons, Bool.and_eq_true, Nat.blt_eq] at small
    have own := one_rule rule ts
    obtain ⟨first, later⟩ := same_digits (base := 4294967296) (y := packed counts)
      (Nat.lt_of_le_of_lt own.1 (Nat.mul_lt_mul_of_pos_left short (by decide)))
      (Nat.lt_trans small.1 (by decide)) ((total_cons rule rules ts).symm.trans sum)
    obtain ⟨accepted, counted⟩ := own.2 (first ▸ small.1)
    have rest := ih (counts := counts) later (Nat.succ.inj length) small.2
    exact ⟨fun | t, m, _, .head _ => accepted t m | t, m, r, .tail _ n => rest.accepted t m r n,
      congr (congrArg List.cons (counted.trans first)) rest.counted⟩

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

def hitsLine (hits : List (String × Nat)) : String :=
  "GUARD_HITS " ++ ",".intercalate (hits.map fun (name, n) => s!"{name}={n}")

/-- The numbers that a theorem states. -/
@[macro_inline] def statedHits {counted hits : List (String × Nat)} (_ : counted = hits) : String :=
  hitsLine hits

end Extract.Replay
