import Extract.Lemmas.Values
import Extract.Py.Store

/-! Shared objects: what is read after a write, and after another object is made. -/

namespace Extract.Py
variable {α : Type} {x : α}

namespace Tree

/-- Where the object with the number after `n` stands in its half of a tree. -/
theorem get_node (v : α) (l r : Tree α) (n : Nat) :
    (node v l r).get (n + 1) = if n % 2 = 0 then l.get (n / 2) else r.get (n / 2) := by
  show (Bool.rec (r.get (n >>> 1)) (l.get (n >>> 1)) (Nat.beq (n &&& 1) 0) : Res α) = _
  rw [Nat.and_one_is_mod]; rcases Nat.mod_two_eq_zero_or_one n with parity | parity <;> rw [parity] <;> rfl

theorem set_node (v : α) (l r : Tree α) (n : Nat) :
    (node v l r).set x (n + 1) = if n % 2 = 0 then node v (l.set x (n / 2)) r else node v l (r.set x (n / 2)) := by
  show (Bool.rec (node v l (r.set x (n >>> 1))) (node v (l.set x (n >>> 1)) r) (Nat.beq (n &&& 1) 0) : Tree α) = _
  rw [Nat.and_one_is_mod]; rcases Nat.mod_two_eq_zero_or_one n with parity | parity <;> rw [parity] <;> rfl

theorem get_set (t : Tree α) {n : Nat} (earlier : ∀ k < n, Fine (t.get k)) (m : Nat) :
    (t.set x n).get m = if m = n then .ok x else t.get m := by
  induction t generalizing n m with
  | leaf =>
    cases n with
    | succ => exact nomatch earlier 0 (by omega)
    | zero => cases m; rfl; exact (get_node ..).trans (ite_self _)
  | node v l r left right =>
    rcases n with _ | n
    · cases m <;> rfl
    rw [set_node]
    rcases m with _ | m
    · split <;> rfl
    split <;> rw [get_node, get_node]
    · rw [left fun k _ => by simpa [get_node] using earlier (2 * k + 1) (by omega)]; grind
    · rw [right fun k _ => by
        simpa [get_node, show (2 * k + 1) / 2 = k by omega] using earlier (2 * k + 1 + 1) (by omega)]
      grind

end Tree

namespace Store
variable {s : Store α} {r other : Nat}

/-- It has the objects that were made, and no others. -/
def Sound (s : Store α) : Prop := ∀ r : Nat, Fine (s.get r) ↔ r < s.next

@[simp, grind =] theorem next_empty : (empty : Store α).next = 0 := rfl
@[simp, grind =] theorem next_add : (s.add x).next = s.next + 1 := rfl
@[simp, grind =] theorem next_set : (s.set r x).next = s.next := rfl

theorem get_set (sound : s.Sound) (made : r ≤ s.next) :
    (s.set r x).get other = if other = r then .ok x else s.get other :=
  Tree.get_set _ (fun k below => (sound k).mpr (Nat.lt_of_lt_of_le below made)) _

theorem get_add (sound : s.Sound) : (s.add x).get r = if r = s.next then .ok x else s.get r :=
  get_set sound (Nat.le_refl _)

@[simp] theorem sound_empty : (empty : Store α).Sound := fun _ => ⟨nofun, nofun⟩

@[simp] theorem sound_add (sound : s.Sound) : (s.add x).Sound := fun r => by
  rw [get_add sound, next_add]; have := sound r; split <;> simp [*]; lia

@[simp] theorem sound_set (sound : s.Sound) (made : r < s.next) : (s.set r x).Sound := fun other => by
  rw [get_set sound (Nat.le_of_lt made), next_set]; split <;> simp [*, sound other]

theorem fine_get (sound : s.Sound) : Fine (s.get r) ↔ r < s.next := sound r

grind_pattern sound_empty => (empty : Store α)
grind_pattern sound_add => s.add x
grind_pattern sound_set => s.set r x
grind_pattern fine_get => s.get r

variable [Nonempty α] {p : α → Prop}

/-- The object, where there is one. -/
noncomputable def read (s : Store α) (r : Ref) : α := s.getOr r Classical.ofNonempty

@[simp] theorem yields_get : Yields (s.get r) p ↔ Fine (s.get r) ∧ p (s.read r) := by
  unfold read getOr; cases s.get r <;> simp [Fine]

@[simp] theorem get_is_ok : s.get r = .ok x ↔ Fine (s.get r) ∧ s.read r = x := (is_ok_iff ..).trans yields_get

theorem getOr_eq (fine : Fine (s.get r)) : s.getOr r x = s.read r := by
  obtain ⟨_, same⟩ := fine; simp only [read, getOr, same]

theorem read_set (sound : s.Sound) (made : r < s.next) :
    (s.set r x).read other = if other = r then x else s.read other := by
  simp only [read, getOr, get_set sound (Nat.le_of_lt made)]; split <;> rfl

theorem read_add (sound : s.Sound) : (s.add x).read r = if r = s.next then x else s.read r := by
  simp only [read, getOr, get_add sound]; split <;> rfl

grind_pattern getOr_eq => s.getOr r x
grind_pattern read_set => (s.set r x).read other
grind_pattern read_add => (s.add x).read r

end Store

/-! ## Numbering the objects anew -/

namespace Numbering
variable {n : Numbering} {olds : List Nat} {r : Nat}

theorem entry_or (width table value at_ index : Nat) (small : value < 2 ^ width) :
    entry width (table ||| value <<< (at_ * width)) index = entry width table index ||| if index =
      at_ then value else 0 := by
  have bit (table j) : (entry width table index).testBit j =
      (decide (j < width) && table.testBit (index * width + j)) := by
    show (table >>> (index * width) % 1 <<< width).testBit j = _
    simp [Nat.one_shiftLeft]
  have high {j} (h : width ≤ j) :=
    Nat.testBit_lt_two_pow (Nat.lt_of_lt_of_le small (Nat.pow_le_pow_right (by decide) h))
  refine Nat.eq_of_testBit_eq fun j => ?_
  simp only [bit, Nat.testBit_or, Nat.testBit_shiftLeft]
  rcases Nat.lt_trichotomy index at_ with order | rfl | order
  · have := Nat.succ_mul .. ▸ Nat.mul_le_mul_right width order
    by_cases low : j < width <;> simp [low, Nat.ne_of_lt order]; omega
  · by_cases low : j < width <;> simp [low]; exact high (by omega)
  · have := Nat.succ_mul .. ▸ Nat.mul_le_mul_right width order
    simp [Nat.ne_of_gt order, high (j := index * width + j - at_ * width) (by omega)]

/-- It has met these objects, in this order. -/
structure Met (n : Numbering) (olds : List Nat) : Prop where
  count : n.met = olds.length
  numbers : ∀ r, entry n.width n.numbers r = if r ∈ olds then olds.idxOf r + 1 else 0
  order : ∀ k, entry n.width n.order k = olds[k]?.getD 0

theorem start_met (s : Store α) : Met (start s) [] ∧ (start s).read = 0 ∧ s.next < 2 ^ (start s).width :=
  have none (width index : Nat) : entry width 0 index = 0 := by show 0 >>> _ % _ = 0; simp
  ⟨⟨rfl, none _, none _⟩, rfl, Nat.lt_log2_self⟩

theorem meet_met (met : Met n olds) (small : r < 2 ^ n.width) (room : r ∈ olds ∨ olds.length + 1 < 2 ^ n.width) :
    Met (n.meet r) (if r ∈ olds then olds else olds ++ [r]) ∧ (n.meet r).read = n.read ∧
      (n.meet r).width = n.width := by
  obtain ⟨width, numbers, order, _, read⟩ := n
  obtain rfl : _ = olds.length := met.count
  have own := met.numbers r
  dsimp only [meet] at *
  rw [own]; split
  · exact ⟨met, rfl, rfl⟩
  refine ⟨⟨by simp, fun other => (entry_or _ _ _ _ _ (room.resolve_left ‹_›)).trans ?_,
    fun k => (entry_or _ _ _ _ _ small).trans ?_⟩, rfl, rfl⟩
  · rw [met.numbers]; by_cases same : other = r <;> simp [*, List.idxOf_append]; split <;> rfl
  · rw [met.order]; rcases Nat.lt_trichotomy k olds.length with _ | _ | _ <;> grind

theorem advance_met (met : Met n olds) : Met n.advance olds ∧ n.advance.read = n.read + 1 ∧ n.advance.width = n.width :=
  ⟨⟨met.1, met.2, met.3⟩, rfl, rfl⟩

theorem number_met (met : Met n olds) (listed : r ∈ olds) : n.number r = olds.idxOf r := by
  rw [number, met.numbers, if_pos listed]; rfl

theorem unread_met (met : Met n olds) :
    (n.hasUnread = true ↔ n.read < olds.length) ∧ n.firstUnread = olds[n.read]?.getD 0 :=
  ⟨met.count ▸ Nat.ble_eq.to_iff, met.order _⟩

theorem olds_met (met : Met n olds) : n.olds = olds := by
  obtain ⟨width, _, order, _, _⟩ := n
  obtain rfl : _ = olds.length := met.count
  suffices ∀ k ≤ olds.length, (Nat.rec [] (fun later rest => entry width order (olds.length - (later + 1)) :: rest) k
      : List Nat) = olds.drop (olds.length - k) from (this _ (Nat.le_refl _)).trans (by simp)
  intro k; induction k with
  | zero => exact fun _ => by simp; rfl
  | succ k ih =>
    intro _
    rw [List.drop_eq_getElem_cons (by omega), show olds.length - (k + 1) + 1 = olds.length - k by
      omega, ← ih (by omega)]
    exact congrArg (· :: _) ((met.order _).trans (by rw [List.getElem?_eq_getElem (by omega)]; rfl))

grind_pattern start_met => start s
grind_pattern meet_met => Met n olds, n.meet r
grind_pattern advance_met => Met n olds, n.advance
grind_pattern number_met => Met n olds, n.number r
grind_pattern unread_met => Met n olds
grind_pattern olds_met => Met n olds, n.olds

end Extract.Py.Numbering
