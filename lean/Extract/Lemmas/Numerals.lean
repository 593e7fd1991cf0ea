import Extract.Lemmas.Strings
import Extract.Lemmas.Values

/-! Integers as text: which characters they have, how many, and that they are read back. -/

namespace Extract.Py
variable {s : Str} {n : Nat}

abbrev AllDigits (s : Str) : Prop := ∀ c ∈ s, 48 ≤ c ∧ c ≤ 57

def valueOf (s : Str) : Int := s.foldl (fun (n : Int) (c : Nat) => n * 10 + (c - 48)) 0

theorem digitsOf_spec (n : Nat) : AllDigits (digitsOf 10 n) ∧ valueOf (digitsOf 10 n) = n ∧
    ∀ k, (digitsOf 10 n).length ≤ k ↔ 0 < k ∧ n < 10 ^ k := by
  let last (n : Nat) := ite (Nat.blt (n % 10) 10) (48 + n % 10) (87 + n % 10)
  let run : Nat → Nat → Str → Str := Nat.rec (fun _ done => done) fun _ more n done =>
    bif Nat.blt n 10 then last n :: done else more (n / 10) (last n :: done)
  have digit (n) : last n = 48 + n % 10 := by simp [last, Nat.mod_lt]
  suffices ∀ fuel n done, n < 2 ^ (fuel + 1) → ∃ s, run (fuel + 1) n done = s ++ done ∧ AllDigits s ∧ valueOf s = n ∧
      ∀ k, s.length ≤ k ↔ 0 < k ∧ n < 10 ^ k by
    obtain ⟨s, same, facts⟩ := this n.log2 n [] Nat.lt_log2_self
    rwa [show digitsOf 10 n = _ from same, List.append_nil]
  have single (fuel n done) (small : n < 10) : ∃ s, run (fuel + 1) n done = s ++ done ∧ AllDigits s ∧ valueOf s = n ∧
      ∀ k, s.length ≤ k ↔ 0 < k ∧ n < 10 ^ k := by
    refine ⟨[last n], by show (bif _ then _ else _) = _; simp [Nat.blt_eq.mpr small], by simp [AllDigits, digit]; omega,
      by simp [valueOf, digit]; omega, fun k => ?_⟩
    cases k <;> simp [Nat.pow_succ]; have := Nat.pow_pos (n := ‹_›) (by decide : 0 < 10); omega
  intro fuel
  induction fuel with
  | zero => exact fun n done _ => single 0 n done (by omega)
  | succ fuel ih =>
    intro n done enough
    by_cases small : n < 10
    · exact single (fuel + 1) n done small
    obtain ⟨s, same, digits, value, size⟩ := ih (n / 10) (last n :: done) (by rw [Nat.pow_succ] at enough; omega)
    refine ⟨s ++ [last n], ?_, by simp only [AllDigits, List.forall_mem_append]; exact ⟨digits, by simp [digit]; omega⟩,
      by rw [valueOf, List.foldl_append, ← valueOf, value]; simp [digit]; omega, fun k => ?_⟩
    · show (bif _ then _ else _) = _
      rw [Bool.eq_false_iff.mpr (mt Nat.blt_eq.mp small)]; exact same.trans (by simp)
    · rcases k with _ | _ | k <;> simp [size, Nat.pow_succ, -List.length_eq_zero_iff] <;> omega

theorem digits_of (n : Nat) : 0 < (digitsOf 10 n).length ∧ ∀ c ∈ digitsOf 10 n, 48 ≤ c ∧ c ≤ 57 :=
  ⟨Nat.lt_of_not_le fun none => by simpa using ((digitsOf_spec n).2.2 0).mp none, (digitsOf_spec n).1⟩

/-- For the widths that people write. -/
theorem few_digits (n : Nat) : ∀ k ∈ [1, 2, 3, 4, 5, 6, 8, 9, 10, 20], (digitsOf 10 n).length ≤ k ↔ n < 10 ^ k :=
  fun k listed => ((digitsOf_spec n).2.2 k).trans (and_iff_right (by revert k; decide))

theorem length_digits (n : Nat) :
    ((digitsOf 10 n).length ≤ 1 ↔ n < 10) ∧ ((digitsOf 10 n).length ≤ 2 ↔ n < 100) ∧
      ((digitsOf 10 n).length ≤ 3 ↔ n < 1000) ∧
    ((digitsOf 10 n).length ≤ 4 ↔ n < 10 ^ 4) ∧ ((digitsOf 10 n).length ≤ 5 ↔ n < 10 ^ 5) ∧
    ((digitsOf 10 n).length ≤ 6 ↔ n < 10 ^ 6) ∧ ((digitsOf 10 n).length ≤ 8 ↔ n < 10 ^ 8) ∧
    ((digitsOf 10 n).length ≤ 9 ↔ n < 10 ^ 9) ∧ ((digitsOf 10 n).length ≤ 10 ↔ n < 10 ^ 10) ∧
    ((digitsOf 10 n).length ≤ 20 ↔ n < 10 ^ 20) := by
  simpa only [List.forall_mem_cons, List.not_mem_nil, false_implies, implies_true, and_true] using few_digits n

theorem digits_inj {m : Nat} (same : digitsOf 10 m = digitsOf 10 n) : m = n := by
  have := congrArg valueOf same; rwa [(digitsOf_spec m).2.1, (digitsOf_spec n).2.1, Int.natCast_inj] at this

/-- `str` is known of any number that is not huge. -/
theorem log2_small (small : n < 2 ^ 128) : n.log2 ≤ 128 := by
  by_cases none : n = 0
  · simp [none]
  · exact Nat.le_of_lt ((Nat.log2_lt none).mpr small)

grind_pattern digits_of => digitsOf 10 n
grind_pattern length_digits => digitsOf 10 n
grind_pattern digits_inj => digitsOf 10 m, digitsOf 10 n
grind_pattern log2_small => n.log2

theorem parse_digits (minus : Bool) (some : s ≠ []) (digits : AllDigits s) (short : s.length < 4000) :
    parseInt ((if minus then [45] else []) ++ s) 10 = .ok ((if minus then -1 else 1) * valueOf s) := by
  generalize whole : (if minus then [45] else []) ++ s = text
  have plain (c) (inside : c ∈ text) : 45 ≤ c ∧ c ≤ 57 := by have := digits c; subst whole; cases minus <;> grind
  have bare (t : Str) (h : ∀ c ∈ t, 45 ≤ c ∧ c ≤ 57) : lstrip t [9, 10, 11, 12, 13, 32] = t := by
    cases t; rfl; have := h _ (.head _); rw [lstrip_eq, List.dropWhile_cons_of_neg (by simp; omega)]
  have cleaned : map (strip text [9, 10, 11, 12, 13, 32]) toSmall = text := by
    rw [strip, rstrip, bare text plain, reverse_eq, reverse_eq, bare _ (by simpa using plain), List.reverse_reverse,
      map_eq]
    exact (List.map_congr_left fun c inside => by have := plain c inside; simp; omega).trans text.map_id
  have single : splitAt s [95] (-1) = [s] := by
    have count := countParts_single s 95
    have joined := join_splitAt (separator := [95]) s (-1) nofun
    rw [List.count_eq_zero.mpr fun inside => by have := digits _ inside; omega] at count
    simp [countParts, -countParts_single] at count
    obtain ⟨part, same⟩ := List.length_eq_one_iff.mp (by omega : (splitAt s [95] (-1)).length = 1)
    simp_all
  have signed : startsWith text [45] = minus ∧ ite (minus || startsWith text [43]) (drop text 1) text = s := by
    obtain _ | ⟨c, _⟩ := s; contradiction
    have := digits c (.head _); subst whole; cases minus <;> simp <;> omega
  have values : map s (fun c => (ite (digit c) (c - 48) (ite (small c) (c - 87) 36) : Int)) = s.map fun c :
      Nat => (c - 48 : Int) :=
    (map_eq ..).trans (List.map_congr_left fun c inside => by simp [digits c inside])
  have length : text.length ≤ s.length + 1 := by subst whole; cases minus <;> simp
  have unmarked (t : Str) : (any [((2 : Int), py"0b"), (8, py"0o"), (16, py"0x")] fun (b, marker) =>
    same 10 b && startsWith t marker) = false := rfl
  unfold parseInt
  simp only [cleaned, signed.1, signed.2, unmarked, show ∀ a b : Str, ite false a b = b from fun _ _ => rfl, single,
    show join [] [s] = s by simp, values]
  rw [ite_eq, if_neg (by simp; grind), ite_eq, if_pos (by simp [some]; grind)]
  simp [valueOf, List.foldl_map]

instance (s base) : Whole (parseInt s base) := ⟨⟩

theorem parse_plain (some : s ≠ []) (digits : ∀ c ∈ s, 48 ≤ c ∧ c ≤ 57) (short : s.length < 4000) :
    Fine (parseInt s 10) ∧ got (parseInt s 10) = valueOf s ∧ 0 ≤ valueOf s := by
  have positive (start : Int) (sign : 0 ≤ start) : 0 ≤ s.foldl (fun (n : Int) (c : Nat) => n * 10 + (c - 48)) start :=
    List.foldlRecOn (motive := (0 ≤ ·)) s _ sign fun _ _ c inside => by have := digits c inside; omega
  have := parse_digits false some digits short
  simp at this; exact ⟨this.1, this.2, positive 0 (Int.le_refl 0)⟩

theorem parse_negative (some : s ≠ []) (digits : ∀ c ∈ s, 48 ≤ c ∧ c ≤ 57) (short : s.length < 4000) :
    Fine (parseInt (45 :: s) 10) ∧ got (parseInt (45 :: s) 10) = -valueOf s := by
  have := parse_digits true some digits short
  simp at this; simp [this]

@[grind =] theorem valueOf_digits (n : Nat) : valueOf (digitsOf 10 n) = n := (digitsOf_spec n).2.1

/-- Zeros before a number change nothing. -/
@[grind =] theorem valueOf_padded (count : Nat) : valueOf (List.replicate count 48 ++ s) = valueOf s := by
  induction count; rfl; assumption

theorem read_back {sign : Str} (modest : n < 10 ^ 20) (signed : sign = [] ∨ sign = [45]) :
    Fine (parseInt (sign ++ digitsOf 10 n) 10) ∧ got (parseInt (sign ++ digitsOf 10 n) 10) = if sign =
      [] then (n : Int) else -n := by
  obtain ⟨some, digits⟩ := digits_of n
  have short := Nat.lt_of_le_of_lt ((few_digits n 20 (by decide)).mpr modest) (by decide : 20 < 4000)
  rcases signed with rfl | rfl
  · simpa [valueOf_digits] using parse_plain (List.ne_nil_of_length_pos some) digits short
  · simpa [valueOf_digits] using parse_negative (List.ne_nil_of_length_pos some) digits short

grind_pattern read_back => parseInt (sign ++ digitsOf 10 n) 10
grind_pattern parse_plain => parseInt s 10
grind_pattern parse_negative => parseInt (45 :: s) 10

end Extract.Py
