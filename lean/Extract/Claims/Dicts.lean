import Extract.Lemmas.Tables

/-! An induction ranges over all lists of pairs. An invariant can say that no key is there twice. -/

namespace Extract.Py
variable {κ ν : Type} [Same κ]

theorem lookup_le_sum (d : List (κ × Int)) (key : κ) :
    (lookup d key).getD 0 ≤ (d.map Prod.snd).sum ∧ 0 ≤ (d.map Prod.snd).sum ∨
      ∃ other value, (other, value) ∈ d ∧ value < 0 := by
  induction d with
  | nil => exact .inl ⟨Int.le_refl _, Int.le_refl _⟩
  | cons entry d ih =>
    rw [show lookup (entry :: d) key = Bool.rec (lookup d key) (some entry.2) (same key entry.1) from rfl]
    rcases ih with ih | ⟨other, value, inside, negative⟩
    · by_cases negative : entry.2 < 0
      · exact .inr ⟨entry.1, _, .head _, negative⟩
      · left; cases same key entry.1 <;> simp <;> omega
    · exact .inr ⟨other, value, .tail _ inside, negative⟩

namespace BySign
scoped grind_pattern lookup_le_sum => lookup d key, (d.map Prod.snd).sum
end BySign

theorem lookup_none_iff (d : List (κ × ν)) (key : κ) : lookup d key = none ↔ key ∉ d.map Prod.fst := by
  induction d with
  | nil => simp
  | cons entry d ih => simp only [lookup_cons, same_iff]; grind

@[simp] theorem nodup_dictSet (d : List (κ × ν)) (key : κ) (value : ν) :
    ((dictSet d key value).map Prod.fst).Nodup ↔ (d.map Prod.fst).Nodup := by
  have := lookup_none_iff d key
  rw [keys_dictSet]
  split <;> grind [List.nodup_append]

theorem nodup_dictDiscard (d : List (κ × ν)) (key : κ) (distinct : (d.map Prod.fst).Nodup) :
    ((dictDiscard d key).map Prod.fst).Nodup := by
  rw [dictDiscard, filter_eq]
  exact distinct.sublist (.map _ List.filter_sublist)

grind_pattern nodup_dictDiscard => ((dictDiscard d key).map Prod.fst).Nodup
grind_pattern nodup_dictSet => (dictSet d key value).map Prod.fst

theorem lookup_of_nodup {d : List (κ × ν)} {key : κ} {value : ν} (distinct : (d.map Prod.fst).Nodup)
    (inside : (key, value) ∈ d) : lookup d key = some value := by
  induction d with
  | nil => cases inside
  | cons entry d ih =>
    rw [List.map_cons, List.nodup_cons] at distinct
    rcases List.mem_cons.mp inside with rfl | later
    · simp
    · have : key ≠ entry.1 := fun same => distinct.1 (List.mem_map.mpr ⟨_, later, same⟩)
      simp [this, ih distinct.2 later]

grind_pattern lookup_of_nodup => (d.map Prod.fst).Nodup, (key, value) ∈ d

/-- `lookup_dictUpdate` reads the entries backwards. -/
theorem lookup_reverse (d : List (κ × ν)) (key : κ) (distinct : (d.map Prod.fst).Nodup) :
    lookup d.reverse key = lookup d key := by
  rcases lookup_cases d.reverse key with none | ⟨value, found, inside⟩
  · rw [none, eq_comm]; simpa [lookup_none_iff] using none
  · rw [found, lookup_of_nodup distinct (List.mem_reverse.mp inside)]

grind_pattern lookup_reverse => lookup d.reverse key

theorem sum_dictDiscard (d : List (κ × ν)) (key : κ) (f : κ × ν → Int)
    (distinct : (d.map Prod.fst).Nodup) :
    ((dictDiscard d key).map f).sum = (d.map f).sum - (lookup d key).elim 0 fun value => f (key, value) := by
  simp only [dictDiscard, filter_eq, not_eq]
  induction d with
  | nil => simp
  | cons entry d ih =>
    rw [List.map_cons, List.nodup_cons, ← lookup_none_iff] at distinct
    obtain ⟨own, value⟩ := entry
    have ih := ih distinct.2
    cases found : same key own <;> simp only [List.filter_cons, lookup_cons, found] <;> simp [ih]
    · omega
    · cases same_iff.mp found; simp [distinct.1]; omega

grind_pattern sum_dictDiscard => ((dictDiscard d key).map f).sum
attribute [grind =] Option.elim_some Option.elim_none

theorem length_of_nodup (d : List (κ × ν)) (key : κ) (distinct : (d.map Prod.fst).Nodup) :
    d.length ≤ (dictDiscard d key).length + if (lookup d key).isSome then 1 else 0 := by
  have ones (e : List (κ × ν)) : (e.map fun _ => (1 : Int)).sum = e.length := by
    induction e with
    | nil => rfl
    | cons _ _ ih => rw [List.map_cons, List.sum_cons, ih, List.length_cons]; omega
  have := sum_dictDiscard d key (fun _ => 1) distinct
  rw [ones, ones] at this
  cases found : lookup d key <;> simp [found] at this ⊢ <;> omega

grind_pattern length_of_nodup => (dictDiscard d key).length

end Extract.Py
