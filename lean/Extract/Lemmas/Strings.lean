import Extract.Lemmas.Comprehensions
import Extract.Py.Str

/-! Strings, as lists of code points. A character is a list of one. -/

namespace Extract.Py
variable {α : Type}

/-! ## Characters, and joining them -/

@[simp] theorem chars_eq (s : Str) : chars s = s.map ([·]) := map_eq ..

@[simp] theorem join_nothing (parts : List Str) : join [] parts = parts.flatten := by
  cases parts <;> simp [join, show append ([] : Str) = id from rfl, List.flatMap_id]

@[simp, grind =] theorem join_nil (separator : Str) : join separator [] = [] := rfl

@[simp, grind =] theorem join_cons (separator part : Str) (rest : List Str) :
    join separator (part :: rest) = if rest = [] then part else part ++ (separator ++ join separator rest) := by
  cases rest <;> simp [join]

@[simp, grind =] theorem join_push (separator part : Str) (parts : List Str) :
    join separator (parts ++ [part]) = if parts = [] then part else join separator parts ++ (separator ++ part) := by
  cases parts <;> simp [join, -join_cons]

@[simp] theorem flatten_singles (xs : List α) : (xs.map ([·])).flatten = xs := by
  induction xs <;> simp [*]

@[simp] theorem flatten_reverse_singles (xs : List α) : (xs.map ([·])).reverse.flatten = xs.reverse := by
  rw [← List.map_reverse, flatten_singles]

/-- Joining characters gives a string that has them at the same places. -/
theorem flatten_cases (parts : List Str) : (∃ part ∈ parts, part.length ≠ 1) ∨
    parts.flatten.length = parts.length ∧
      ∀ i : Int, 0 ≤ i → i < parts.length → [nth parts.flatten i] = nth parts i := by
  refine Classical.or_iff_not_imp_left.mpr fun none => ?_
  obtain ⟨s, rfl⟩ : ∃ s : Str, parts = s.map ([·]) := by
    refine ⟨parts.map (nth · 0), (List.map_id _).symm.trans ?_⟩
    rw [List.map_map]
    refine List.map_congr_left fun part inside => ?_
    obtain ⟨c, rfl⟩ := List.length_eq_one_iff.mp (Classical.not_not.mp fun h => none ⟨part, inside, h⟩)
    rfl
  rw [flatten_singles, List.length_map]
  exact ⟨rfl, fun i _ _ => (nth_map (f := ([·])) (by omega) ‹_›).symm⟩

grind_pattern flatten_cases => parts.flatten

@[simp] theorem ord_eq (s : Str) : ord s = if s.length = 1 then .ok ((nth s 0 : Nat) : Int) else .raised := by
  rcases s with _ | ⟨_, _ | _⟩ <;> simp [ord]

attribute [simp] chr found window

/-! ## Parts -/

@[simp] theorem startsWith_eq (s p : Str) : startsWith s p = decide (p <+: s) := by
  rw [Bool.eq_iff_iff, decide_eq_true_iff, List.prefix_iff_eq_take]; simpa [startsWith] using eq_comm

@[simp] theorem endsWith_eq (s p : Str) : endsWith s p = decide (p <:+ s) := by simp [endsWith]

attribute [simp] removePrefix removeSuffix

theorem mem_suffixes (s t : Str) : t ∈ suffixes s ↔ t <:+ s := by
  induction s with
  | nil => simp [suffixes]
  | cons c s ih => rw [List.suffix_cons_iff, ← ih]; exact List.mem_cons

theorem length_suffixes (s : Str) : (suffixes s).length = s.length + 1 := by
  induction s with
  | nil => rfl
  | cons c s ih => exact congrArg (· + 1) ih

@[simp] theorem hasPart_eq (s p : Str) : hasPart s p = decide (p <:+: s) := by
  rw [Bool.eq_iff_iff]; simp [hasPart, mem_suffixes, List.infix_iff_prefix_suffix, and_comm]

@[simp, grind =] theorem single_infix (c : α) (s : List α) : [c] <:+: s ↔ c ∈ s :=
  ⟨fun h => h.mem (.head _), fun h => let ⟨a, b, e⟩ := List.append_of_mem h; ⟨a, b, by simp [e]⟩⟩

theorem find_spec (s p : Str) : -1 ≤ find s p ∧ find s p ≤ s.length ∧ (0 ≤ find s p ↔ p <:+: s) := by
  have has := hasPart_eq s p
  have := length_suffixes s
  have spec := findSome_position (suffixes s) 0 (startsWith · p = true)
  have below := @List.findIdx_lt_length _ (startsWith · p) (suffixes s)
  rw [hasPart, any_eq, Bool.eq_iff_iff, List.any_eq_true, ← below, decide_eq_true_iff] at has
  simp only [Bool.decide_eq_true] at spec
  simp only [find, indexWhere, first_eq, ite_eq, spec, getD_eq, ← has]
  split <;> simp only [Option.getD_some, Option.getD_none] <;> omega

theorem rfind_spec (s p : Str) : rfind s p ≤ s.length - p.length ∨ rfind s p = -1 ∧ ¬p <:+: s := by
  have := find_spec s.reverse p.reverse
  simp only [List.reverse_infix] at this
  simp only [rfind, ← this.2.2]; simp; omega

grind_pattern find_spec => find s p
grind_pattern rfind_spec => rfind s p

/-! ## Splitting -/

/-- `splitAt`, within a separator of which `skip` characters are left. -/
private def splitFrom (s separator : Str) : Nat → Int → List Str :=
  List.rec (motive := fun _ => Nat → Int → List Str) (fun _ _ => [[]])
    (fun c cs rest skip limit =>
      bif Nat.blt 0 skip then rest (skip - 1) limit
      else bif and (not (same limit 0)) (startsWith (c :: cs) separator) then
        [] :: rest (length separator - 1) (sub limit 1)
      else addToFirst c (rest 0 limit)) s

private theorem splitFrom_cons (c : Nat) (s separator : Str) (skip : Nat) (limit : Int) :
    splitFrom (c :: s) separator skip limit =
      if 0 < skip then splitFrom s separator (skip - 1) limit
      else if limit ≠ 0 ∧ separator <+: c :: s then [] :: splitFrom s separator (separator.length - 1) (limit - 1)
      else addToFirst c (splitFrom s separator 0 limit) := by
  simp [splitFrom, cond_eq_ite]

private theorem splitFrom_ne_nil (s separator : Str) (skip : Nat) (limit : Int) :
    splitFrom s separator skip limit ≠ [] := by
  induction s generalizing skip with
  | nil => exact List.cons_ne_nil _ _
  | cons c s ih =>
    rw [splitFrom_cons]
    repeat' split
    · exact ih _
    · simp
    · cases splitFrom s separator 0 limit <;> simp [addToFirst]

theorem length_splitAt (s separator : Str) (limit : Int) : 0 < (splitAt s separator limit).length :=
  List.length_pos_iff.mpr (splitFrom_ne_nil s separator 0 limit)

grind_pattern length_splitAt => splitAt s separator limit

@[simp, grind =] theorem join_splitAt {separator : Str} (s : Str) (limit : Int) (h : separator ≠ []) :
    join separator (splitAt s separator limit) = s := by
  suffices ∀ skip, join separator (splitFrom s separator skip limit) = s.drop skip from this 0
  induction s generalizing limit with
  | nil => intro; simp [splitFrom]
  | cons c s ih =>
    intro skip
    rw [splitFrom_cons]
    rcases skip with _ | skip
    case succ => simpa using ih limit skip
    rw [if_neg (by omega)]
    split <;> rename_i begins
    · obtain ⟨d, more, rfl⟩ := List.exists_cons_of_ne_nil h
      obtain ⟨rest, ⟨⟩⟩ := begins.2
      simpa [splitFrom_ne_nil] using ih (limit - 1) more.length
    · have := ih limit 0
      obtain ⟨part, rest, parts⟩ := List.exists_cons_of_ne_nil (splitFrom_ne_nil s separator 0 limit)
      rw [parts] at this ⊢
      cases rest <;> simpa [addToFirst] using this

attribute [simp] split rsplit

@[simp] theorem countParts_single (s : Str) (c : Nat) : countParts s [c] = s.count c := by
  suffices ∀ limit < 0, (splitFrom s [c] 0 limit).length = s.count c + 1 by
    have : (splitAt s [c] (-1)).length = _ := this (-1) (by omega)
    simp [countParts, this]
  induction s with
  | nil => exact fun _ _ => rfl
  | cons d s ih =>
    intro limit negative
    obtain ⟨part, rest, parts⟩ := List.exists_cons_of_ne_nil (splitFrom_ne_nil s [c] 0 limit)
    have := ih limit negative
    rw [splitFrom_cons]
    by_cases h : c = d
    · subst h; simp [Int.ne_of_lt negative, ih (limit - 1) (by omega)]
    · simpa [h, Ne.symm h, parts, addToFirst] using this

theorem countParts_nonneg (s p : Str) : 0 ≤ countParts s p := by
  have := length_splitAt s p (-1)
  simp only [countParts, ite_eq, sub_eq, add_eq, len_eq]; omega

grind_pattern countParts_nonneg => countParts s p

@[simp] theorem replace_eq {old : Str} (s new : Str) (limit : Int) (h : old ≠ []) :
    replace s old new limit = join new (splitAt s old limit) := by
  simp [replace, h]

theorem partition_spec (s : Str) {separator : Str} (h : separator ≠ []) :
    ∃ parts, partition s separator = .ok parts ∧ parts.1 ++ (parts.2.1 ++ parts.2.2) = s := by
  have whole := join_splitAt s 1 h
  simp only [partition, split, nonEmpty_eq, List.isEmpty_eq_false_iff.mpr h, ite_eq, Bool.not_false, if_true, bind_ok]
  split <;> simp_all [-join_splitAt]

theorem rpartition_spec (s : Str) {separator : Str} (h : separator ≠ []) :
    ∃ parts, rpartition s separator = .ok parts ∧ parts.1 ++ (parts.2.1 ++ parts.2.2) = s := by
  have whole := congrArg List.reverse (join_splitAt (separator := separator.reverse) s.reverse 1 (by simpa))
  rw [rpartition, show rsplit s separator 1 = .ok ((splitAt s.reverse separator.reverse 1).map reverse).reverse by simp [h]]
  rcases parts : splitAt s.reverse separator.reverse 1 with _ | ⟨a, _ | ⟨b, _ | ⟨c, more⟩⟩⟩
  · simp
  · simp
  · simpa [parts] using whole
  · rw [bind_ok]; split <;> rename_i two
    · simpa using congrArg List.length two
    · simp

grind_pattern partition_spec => partition s separator
grind_pattern rpartition_spec => rpartition s separator

theorem mem_splitWhere {s separators part : Str} (h : part ∈ splitWhere s separators) :
    ∀ c ∈ part, c ∈ s ∧ c ∉ separators := by
  induction s generalizing part with
  | nil => cases List.mem_singleton.mp h; simp
  | cons c s ih =>
    change part ∈ ite (contains separators c) ([] :: splitWhere s separators) (addToFirst c (splitWhere s separators)) at h
    generalize splitWhere s separators = parts at h ih
    have later {p} (h : p ∈ parts) d (inside : d ∈ p) : d ∈ c :: s ∧ d ∉ separators :=
      (ih h d inside).imp_left (.tail _)
    rw [ite_eq] at h
    split at h <;> rename_i cut
    · rcases List.mem_cons.mp h with rfl | h
      · simp
      · exact later h
    · rw [contains_iff] at cut
      rcases parts with _ | ⟨first, rest⟩ <;> rcases List.mem_cons.mp h with rfl | h
      · simpa
      · cases h
      · exact List.forall_mem_cons.mpr ⟨⟨.head _, cut⟩, later (.head _)⟩
      · exact later (.tail _ h)

theorem mem_words {s word : Str} (h : word ∈ words s) : word ≠ [] ∧ ∀ c ∈ word, c ∈ s ∧ c ∉ whitespace := by
  simp [words] at h
  exact ⟨h.2, mem_splitWhere h.1⟩

theorem mem_lines {s line : Str} (h : line ∈ lines s) : 10 ∉ line ∧ 13 ∉ line := by
  have inside : ∃ text, line ∈ splitWhere text [10, 11, 12, 13, 28, 29, 30, 0x85, 0x2028, 0x2029] := by
    simp only [lines, ite_eq, slice_until] at h
    split at h
    · exact ⟨_, List.mem_of_mem_take h⟩
    · exact ⟨_, h⟩
  obtain ⟨_, inside⟩ := inside
  constructor <;> exact fun c => (mem_splitWhere inside _ c).2 (by simp)

grind_pattern mem_words => word ∈ words s
grind_pattern mem_lines => line ∈ lines s

theorem length_someWords (s : Str) (limit : Int) :
    (limit < 0 → someWords s limit = words s) ∧ (0 ≤ limit → (someWords s limit).length ≤ limit + 1) := by
  refine ⟨fun h => by simp [someWords, h], fun h => ?_⟩
  simp only [someWords, ite_eq, lt_eq, decide_eq_true_iff, if_neg (Int.not_lt.mpr h)]
  split <;> simp <;> omega

grind_pattern length_someWords => someWords s limit

/-! ## Stripping and padding -/

@[simp] theorem lstrip_eq (s cut : Str) : lstrip s cut = s.dropWhile (contains cut) := by
  induction s with
  | nil => rfl
  | cons c s ih => rw [List.dropWhile_cons, ← ih]; exact ite_eq (contains cut c) _ _

attribute [simp] rstrip strip ljust rjust center zfill

grind_pattern List.dropWhile_sublist => l.dropWhile p

/-! ## Letters and digits -/

@[simp] theorem within_eq (low high c : Nat) : within low high c = decide (low ≤ c ∧ c ≤ high) := by
  rw [Bool.eq_iff_iff]; simp [within]

attribute [simp] digit capital small letter toCapital toSmall isAscii ifAscii upper lower swapCase capitalize
  title isSpace isDigit isAlpha isAlnum isUpper isLower quoted decimal numeral tupleText

theorem whitespace_spec (c : Nat) : c ∈ whitespace → c ≤ 32 ∨ 127 < c := by
  revert c; decide

theorem blank_mem_whitespace : 32 ∈ whitespace ∧ 10 ∈ whitespace ∧ 9 ∈ whitespace := by decide

grind_pattern whitespace_spec => c ∈ whitespace
grind_pattern blank_mem_whitespace => whitespace

end Extract.Py
