import Extract.Lemmas

/-!
Proving a law by induction. `extract contract` writes a copy of the translation in which each loop
is marked with its invariant. The marks change no value. `step_through` follows the copy, and leaves
a goal for each part of each invariant on each path.
-/

namespace Extract.Laws
open Py
variable {α β γ σ ρ : Type} {total : Bool}

theorem length_mapped {xs : List α} {f : α → Res β} {ys : List β} (h : mapM xs f = .ok ys) : ys.length = xs.length :=
  (mapped h).2.1

grind_pattern length_mapped => mapM xs f, Res.ok ys

/-! ## The parts of an invariant, each with a number -/

/-- A part that is to be shown. Number 0 is the law itself, and that nothing raises. -/
def Asked (_part : Nat) (p : Prop) : Prop := p
@[simp] def Given (_part : Nat) (p : Prop) : Prop := p
/-- What stands for a part that was not shown, so that Lean's error has its number. -/
def Open (_part : Nat) : Prop := False

abbrev Parts := (Nat → Prop → Prop) → Prop

theorem Asked.intro {part : Nat} {p : Prop} (h : p) : Asked part p := h
theorem Given.kept {part : Nat} {p : Prop} (h : Given part p) : Asked part p := h
theorem Asked.again {part other : Nat} {p : Prop} (h : Asked other p) : Asked part p := h
theorem Asked.open {part : Nat} {p : Prop} (h : Open part) : Asked part p := h.elim

/-! ## How far a `for` loop has come -/

/-- A cursor, which begins at `start`. `Can` and `Over` say what is known in a round and at the end. -/
structure Walk (α γ : Type) where
  items : List α
  start : γ
  next : γ → α → γ
  Can : γ → α → Prop
  Over : γ → Prop
  round : ∀ seen x rest, items = seen ++ x :: rest → Can (seen.foldl next start) x
  last : Over (items.foldl next start)

theorem foldl_push (f : α → β) (xs : List α) (first : List β) :
    xs.foldl (fun seen x => seen ++ [f x]) first = first ++ xs.map f := by
  induction xs generalizing first <;> simp_all [-List.foldl_append_eq_append]

theorem foldl_count (xs : List α) (first step : Int) :
    xs.foldl (fun i _ => i + step) first = first + step * xs.length := by
  induction xs generalizing first <;> simp [*, Int.mul_add]; omega

theorem nth_middle [Nonempty α] (seen rest : List α) (x : α) : nth (seen ++ x :: rest) seen.length = x := by
  rw [nth_eq seen.length (by simp) (.inl rfl)]; simp

/-- The cursor is the items seen. -/
def Walk.list (xs : List α) : Walk α (List α) where
  items := xs
  start := []
  next seen x := seen ++ [x]
  Can seen x := x ∈ xs ∧ ∃ rest, xs = seen ++ x :: rest
  Over seen := seen = xs
  round seen x rest h := by rw [foldl_push (fun x => x)]; simp [h]
  last := by rw [foldl_push (fun x => x)]; simp

/-- The cursor is the items seen, without their numbers. -/
def Walk.enumerate [Nonempty α] (xs : List α) (n : Int) : Walk (Int × α) (List α) where
  items := Py.enumerate xs n
  start := []
  next seen x := seen ++ [x.2]
  Can seen pair :=
    ∃ x, pair = (n + seen.length, x) ∧ x ∈ xs ∧ nth xs seen.length = x ∧ ∃ rest, xs = seen ++ x :: rest
  Over seen := seen = xs
  round seen x rest h := by
    have whole : xs = seen.map (·.2) ++ x.2 :: rest.map (·.2) := by
      simpa [enumerate_eq, List.map_snd_zip, show (n + xs.length - n).toNat = xs.length by omega] using congrArg (List.map Prod.snd) h
    rw [whole, enumerate_append, enumerate_cons] at h
    have := (List.cons.inj (List.append_inj_right h (by simp))).1
    rw [foldl_push Prod.snd, List.nil_append, whole]
    exact ⟨_, this.symm, by simp, nth_middle .., _, rfl⟩
  last := by rw [foldl_push Prod.snd]; exact enumerate_eq xs n ▸ List.map_snd_zip (by simp; omega)

/-- The cursor is the text seen. -/
def Walk.chars (s : Str) : Walk Str Str where
  items := Py.chars s
  start := []
  next seen x := seen ++ x
  Can seen x := ∃ c, x = [c] ∧ c ∈ s ∧ ∃ rest, s = seen ++ c :: rest
  Over seen := seen = s
  round seen x rest h := by
    obtain ⟨before, _, rfl, rfl, later⟩ := List.map_eq_append_iff.mp (chars_eq s ▸ h)
    obtain ⟨c, after, rfl, rfl, _⟩ := List.map_eq_cons_iff.mp later
    simp [List.foldl_map, -List.foldl_append_eq_append, foldl_push (fun c => c)]
  last := by simp [List.foldl_map, -List.foldl_append_eq_append, foldl_push (fun c => c)]

/-- The cursor is the next number. -/
def Walk.range (start stop : Int) : Walk Int Int where
  items := Py.range start stop
  start := start
  next i _ := i + 1
  Can i x := x = i ∧ start ≤ i ∧ i < stop
  Over i := i = Max.max start stop
  round seen x rest h := by
    have length := congrArg List.length h
    have := nth_middle seen rest x
    simp at length
    rw [← h, nth_range (by omega) (by omega)] at this
    rw [foldl_count]; omega
  last := by rw [foldl_count, length_range]; omega

def Walk.rangeBy (start stop step : Int) : Walk Int Int where
  items := Py.rangeBy start stop step
  start := start
  next i _ := i + step
  Can i x := x = i ∧ ∃ k, 0 ≤ k ∧ k < steps start stop step ∧ i = start + step * k
  Over i := i = start + step * Max.max (steps start stop step) 0
  round seen x rest h := by
    have length := congrArg List.length h
    have := nth_middle seen rest x
    rw [length_rangeBy, List.length_append, List.length_cons] at length
    rw [← h, rangeBy_eq, nth_map (by omega) (by rw [length_range]; omega), nth_range (by omega) (by omega)] at this
    rw [foldl_count]
    exact ⟨by simpa using this.symm, seen.length, by omega, by omega, rfl⟩
  last := by rw [foldl_count, length_rangeBy, Int.toNat_eq_max]

/-! ## The marks -/

/-- The fuel of a `while` loop or a recursion: the `standard`, or enough for its variant. -/
def fuel (total : Bool) (standard : Nat) (variant : Int) : Nat :=
  Bool.rec standard ((variant + 1).toNat + 1) total

@[simp ↓] theorem enough_fuel (standard : Nat) (variant : Int) :
    (total = true → (variant + 1).toNat < fuel total standard variant) ↔ True := by
  cases total <;> simp [fuel]

namespace Marked

@[simp] def named (value : α) (rest : α → β) : β := rest value
/-- A `match`, whose arms are followed one by one. -/
@[simp] def branch (value : α) : α := value
/-- What is taken as a whole. -/
@[simp] def whole (value : α) : α := value
/-- A recursive call, with the law's inputs, of which its contract may speak. -/
def within (_inputs : γ) (call : α) : α := call

def fold (walk : Walk α γ) (_invariant : γ → σ → Parts) (body : σ → α → σ) (start : σ) :=
  Py.fold walk.items start body
def foldM (walk : Walk α γ) (_invariant : γ → σ → Parts) (body : σ → α → Res σ) (start : σ) :=
  Py.foldM walk.items start body
def loop (walk : Walk α γ) (_invariant : γ → σ → Parts) (body : σ → α → Flow σ ρ) (start : σ) :=
  Py.loop walk.items start body
def loopM (walk : Walk α γ) (_invariant : γ → σ → Parts) (body : σ → α → Res (Flow σ ρ)) (start : σ) :=
  Py.loopM walk.items start body

def whileM (total : Bool) (_part : Nat) (_invariant : σ → Parts) (variant : σ → Int)
    (body : σ → Res (Flow σ ρ)) (start : σ) :=
  rounds body (fuel total 100000 (variant start)) start

end Marked

/-! ## The rules -/

/-- `Ends`, for what cannot fail. -/
def Holds (value : α) (property : α → Prop) : Prop := property value

namespace Rule

theorem value {a : α} {p} (h : p a) : Holds a p := h
theorem ok {a : α} {p} (h : Holds a p) : Ends total (.ok a) p := .ok h

theorem result {r : Res α} {p} (ends : Asked 0 (Yields r fun _ => True)) (h : ∀ a, r = .ok a → p a) :
    Ends total r p :=
  ends.elim fun a got => .inl ⟨a, got.1, h a got.1⟩

theorem decision {r : Res Bool} {p} (ends : Asked 0 (Yields r fun _ => True)) (yes : r = .ok true → p true)
    (no : r = .ok false → p false) : Ends total r p :=
  result ends (Bool.rec no yes)

theorem named {a : α} {f : α → β} {p} (h : Holds a fun x => Holds (f x) p) : Holds (Marked.named a f) p := h

theorem namedM {a : α} {f : α → Res β} {p} (h : Holds a fun x => Ends total (f x) p) :
    Ends total (Marked.named a f) p := h

theorem branch {a : α} {p} (h : Holds a p) : Holds (Marked.branch a) p := h
theorem branchM {r : Res α} {p} (h : Ends total r p) : Ends total (Marked.branch r) p := h

theorem ite {c : Bool} {a b : α} {p} (yes : c = true → Holds a p) (no : c = false → Holds b p) :
    Holds (Py.ite c a b) p := by
  cases c; exact no rfl; exact yes rfl

theorem iteM {c : Bool} {a b : Res α} {p} (yes : c = true → Ends total a p) (no : c = false → Ends total b p) :
    Ends total (Py.ite c a b) p :=
  ite (p := (Ends total · p)) yes no

section
variable {again : σ → Prop} {after : Exit σ ρ → Prop}
theorem next {s} (h : again s) : Flow.Meets again after (.next s) := h
theorem stop {s} (h : after (.after s)) : Flow.Meets again after (.stop s) := h
theorem done {r} (h : after (.returned r)) : Flow.Meets again after (.done r) := h
end

variable {walk : Walk α γ} {invariant : γ → σ → Parts} {s : σ}

theorem loopM {body : σ → α → Res (Flow σ ρ)} {p} (first : invariant walk.start s Asked)
    (round : ∀ at_ t, invariant at_ t Given → ∀ x, walk.Can at_ x →
      Ends total (body t x) (Flow.Meets (invariant (walk.next at_ x) · Asked) p))
    (last : ∀ at_, walk.Over at_ → ∀ t, invariant at_ t Given → p (.after t)) :
    Ends total (Marked.loopM walk invariant body s) p :=
  loopM_rule (fun seen t => invariant (seen.foldl walk.next walk.start) t Asked) first
    (fun seen x rest t whole holds => List.foldl_append ▸ round _ t holds x (walk.round seen x rest whole))
    (last _ walk.last)

theorem foldM {body : σ → α → Res σ} {p} (first : invariant walk.start s Asked)
    (round : ∀ at_ t, invariant at_ t Given → ∀ x, walk.Can at_ x →
      Ends total (body t x) (invariant (walk.next at_ x) · Asked))
    (last : ∀ at_, walk.Over at_ → ∀ t, invariant at_ t Given → p t) :
    Ends total (Marked.foldM walk invariant body s) p :=
  foldM_rule (fun seen t => invariant (seen.foldl walk.next walk.start) t Asked) first
    (fun seen x rest t whole holds => List.foldl_append ▸ round _ t holds x (walk.round seen x rest whole))
    (last _ walk.last)

theorem loop {body : σ → α → Flow σ ρ} {p} (first : invariant walk.start s Asked)
    (round : ∀ at_ t, invariant at_ t Given → ∀ x, walk.Can at_ x →
      Holds (body t x) (Flow.Meets (invariant (walk.next at_ x) · Asked) p))
    (last : ∀ at_, walk.Over at_ → ∀ t, invariant at_ t Given → p (.after t)) :
    Holds (Marked.loop walk invariant body s) p := by
  have := loopM (total := true) first (fun at_ t holds x can => ok (round at_ t holds x can)) last
  rwa [Marked.loopM, loop_as_loopM, ends_total, yields_ok] at this

theorem fold {body : σ → α → σ} {p} (first : invariant walk.start s Asked)
    (round : ∀ at_ t, invariant at_ t Given → ∀ x, walk.Can at_ x →
      Holds (body t x) (invariant (walk.next at_ x) · Asked))
    (last : ∀ at_, walk.Over at_ → ∀ t, invariant at_ t Given → p t) :
    Holds (Marked.fold walk invariant body s) p := by
  have := foldM (total := true) first (fun at_ t holds x can => ok (round at_ t holds x can)) last
  rwa [Marked.foldM, fold_as_foldM, ends_total, yields_ok, ← fold_eq] at this

theorem whileM {part : Nat} {invariant : σ → Parts} {variant : σ → Int} {body : σ → Res (Flow σ ρ)} {p}
    (first : invariant s Asked)
    (round : ∀ t, invariant t Given → Ends total (body t) (Flow.Meets (fun u =>
      invariant u Asked ∧ Asked part (total = true → 0 ≤ variant t ∧ variant u < variant t)) p)) :
    Ends total (Marked.whileM total part invariant variant body s) p := by
  refine rounds_rule (fun left t => invariant t Asked ∧ (total = true → (variant t + 1).toNat < left))
    ⟨first, (enough_fuel ..).mpr trivial⟩ (fun left t holds => (round t holds.1).mono fun flow met => ?_)
    (by cases total <;> simp)
  cases flow with
  | next u => exact ⟨met.1, fun h => by have := met.2 h; have := holds.2 h; omega⟩
  | _ => exact met

end Rule

theorem out_of_fuel {part n : Nat} {p : α → Prop} (enough : Asked part (total = true → n < 0)) :
    Ends total .unknown p :=
  .inr ⟨by simpa [Asked] using enough, rfl⟩

theorem is_true_or_unknown {r : Res Bool} (h : Ends total r fun b => Asked 0 (b = true)) :
    r = .ok true ∨ r = .unknown :=
  h.imp (fun ⟨_, got, holds⟩ => got.trans (congrArg _ holds)) (·.2)

theorem is_true {r : Res Bool} (h : Ends true r fun b => Asked 0 (b = true)) : r = .ok true :=
  (ends_total.mp h).elim fun _ ⟨got, holds⟩ => got.trans (congrArg _ holds)

/-! ## The tactics -/

/-- What is done with each piece of a hypothesis. Only a proof about arrays does anything. -/
syntax "piece " ident : tactic
macro_rules
  | `(tactic| piece $_) => `(tactic| skip)

/-- Takes a hypothesis apart, and substitutes its equations. -/
syntax "apart " ident : tactic
macro_rules
  | `(tactic| apart $h) => `(tactic| first
    | ((with_reducible change _ ∧ _ at $h:ident); obtain ⟨left, right⟩ := $h; apart right; apart left)
    | ((with_reducible change ∃ _, _ at $h:ident); obtain ⟨_, held⟩ := $h; apart held)
    | ((with_reducible change _ = _ at $h:ident); subst $h)
    | piece $h)

/-- Simplifies a hypothesis, once for all the goals that come of it. The part of an invariant is also
kept as it is, for the paths that change nothing of it. -/
syntax "digest " ident : tactic
macro_rules
  | `(tactic| digest $h) => `(tactic| first
    | ((with_reducible change Given _ _ ∧ _ at $h:ident)
       obtain ⟨part, others⟩ := $h
       have kept := Given.kept part
       digest part <;> digest others)
    | ((try simp at $h:ident) <;> apart $h))

macro "one_step" : tactic => `(tactic| first
  | ((with_reducible intro h); digest h)
  | with_reducible first
    | exact True.intro | apply And.intro
    | apply Rule.ok | apply Ends.bind | apply Rule.ite | apply Rule.iteM | apply Rule.named | apply Rule.namedM
    | apply Rule.next | apply Rule.stop | apply Rule.done | apply Rule.whileM
  | (with_reducible first | apply Rule.fold | apply Rule.foldM | apply Rule.loop | apply Rule.loopM) <;>
    try dsimp only [Walk.list, Walk.enumerate, Walk.chars, Walk.range, Walk.rangeBy]
  | ((with_reducible first | apply Rule.branch | apply Rule.branchM)
     try (split <;> try (rename_i h; digest h))))

/-- Follows a marked term. `calls` are the rules of its recursive functions. -/
macro "step_through " "[" calls:term,* "]" : tactic => do
  let known ← calls.getElems.mapM fun rule => `(tacticSeq| with_reducible apply $rule)
  `(tactic| repeat' first
    | one_step $[| $known]* | dsimp only 
    | with_reducible first | apply Rule.value | apply Rule.decision | apply Rule.result)

/-- Opens the copies of the definitions, callers first, and takes their marks away. -/
macro "unmark " copies:ident* : tactic => do
  let marks := #[``Marked.fold, ``Marked.foldM, ``Marked.loop, ``Marked.loopM, ``Marked.whileM,
    ``Marked.named, ``Marked.branch, ``Marked.whole, ``Marked.within].map Lean.mkIdent
  let steps ← (copies ++ marks).mapM fun name => `(tactic| try delta $name)
  `(tactic| ($[$steps];*))

/-- `grind` would try the left side on every two items in sight. -/
theorem all_alike [Nonempty α] (xs : List α) (f : α → β) :
    (∀ a ∈ xs, ∀ b ∈ xs, f a = f b) ↔ ∀ a ∈ xs, f a = f (nth xs 0) :=
  ⟨fun h a among => h a among _ (nth_mem (by omega) (by have := List.length_pos_of_mem among; omega)),
    fun h a first b second => (h a first).trans (h b second).symm⟩

/-- Proves what it can of one part, in ways that cost more and more. -/
macro "settle" : tactic => `(tactic| (
  (try simp)
  all_goals first
  | with_reducible assumption
  | omega
  | (fold_ranges
     all_goals try simp only [all_alike] at *
     all_goals first
     | grind -verbose (splits := 100) (gen := 4) (instances := 600)
     | open Py.ByIndex Py.BySign in grind -verbose (splits := 100) (ematch := 8) (gen := 7) (instances := 500))))

macro "settle_part" : tactic => `(tactic| focus first
  | ((with_reducible apply Asked.again); with_reducible assumption)
  | ((with_reducible apply Asked.intro); settle))

macro "settle_parts" : tactic => `(tactic| all_goals first | settle_part | try with_reducible apply Asked.open)

/-- With this, a law about a loop over a list is its own invariant. -/
theorem by_pushing {p : List α → Prop} (nil : p []) (push : ∀ xs x, p xs → p (xs ++ [x])) (xs : List α) : p xs := by
  rw [← List.reverse_reverse xs]; induction xs.reverse <;> simp_all

macro "pushed" : tactic => `(tactic| ((try simp_all) <;> settle))

end Extract.Laws
