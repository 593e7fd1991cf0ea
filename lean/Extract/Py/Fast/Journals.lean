prelude
import Extract.Py.Buckets
import Extract.Py.Fast.Rules

/-!
A journal lists writes, the latest first. Those with small keys and values are also in a table that
is one number, as a picture is. The kernel remembers the table of the journal's tail, so each write
and each read costs it a few operations on numbers. Any other key or value is found by its hash.
-/

namespace Extract.Py.Fast
variable {α β κ ν : Type}

/-- Small numbers for the usual values. Zero says that a value has none. -/
class Coded (α : Type) where
  code : α → Nat
  decode : Nat → Option α
  /-- For the values that have none. -/
  hash : α → Nat

export Coded (code decode)

class Decodes (α : Type) [Coded α] : Prop where
  decode_code : ∀ a : α, code a ≠ 0 → decode (code a) = some a

instance (priority := low) Coded.none : Coded α := ⟨fun _ => nat_lit 0, fun _ => .none, fun _ => nat_lit 0⟩
instance : @Decodes α .none := @Decodes.mk _ .none fun _ h => (h rfl).elim

instance : Coded Nat := ⟨Nat.succ, fun n => some (n.sub (nat_lit 1)), fun n => n⟩
instance : Decodes Nat := ⟨fun _ _ => rfl⟩

instance : Coded Bool := ⟨Bool.rec (nat_lit 1) (nat_lit 2), fun n => some (n.beq (nat_lit 2)), Bool.toNat⟩
instance : Decodes Bool := ⟨by decide⟩

/-- From -4 up, since a search looks a little beyond the edges. -/
instance : Coded Int :=
  ⟨Int.rec (nat_lit 5).add (nat_lit 4).sub, fun n => some (difference n (nat_lit 5)), Hashed.hash⟩

instance : Decodes Int where
  decode_code a h := by
    refine congrArg some ((difference_eq ..).trans ?_)
    cases a with
    | ofNat n => show ((5 + n : Nat) : Int) - 5 = n; omega
    | negSucc n => have : 4 - n ≠ 0 := h; show ((4 - n : Nat) : Int) - 5 = _; omega

instance [Coded α] : Coded (Option α) where
  code := Option.rec (nat_lit 1) fun a => (code a).mul (nat_lit 2)
  decode n := Bool.rec (Option.rec none (fun a => some (some a)) (decode (n.div (nat_lit 2)))) (some none) (n.beq (nat_lit 1))
  hash := Option.rec (nat_lit 0) Coded.hash

instance [Coded α] [Decodes α] : Decodes (Option α) where
  decode_code
    | none, _ => rfl
    | some a, h => by
      have h : code a * 2 ≠ 0 := h
      have even : (code a * 2).beq 1 = false := by rw [← Bool.not_eq_true, Nat.beq_eq]; omega
      show ite ((code a * 2).beq 1) (some none)
        (Option.rec none (fun a => some (some a)) (decode (α := α) (code a * 2 / 2)) : Option (Option α)) = _
      simp [even, Decodes.decode_code a (by omega)]

/-- Only a single item has a code, such as the letter in a grid of text. -/
instance [Coded α] : Coded (List α) where
  code xs := List.casesOn xs (nat_lit 0) fun x rest => Bool.rec (code x) (nat_lit 0) (nonEmpty rest)
  decode n := Option.rec none (fun x => some [x]) (decode n)
  hash := List.rec (nat_lit 0) fun x _ rest => (rest.mul (nat_lit 19)).add (Coded.hash x)

instance [Coded α] [Decodes α] : Decodes (List α) where
  decode_code
    | [], h | _ :: _ :: _, h => (h rfl).elim
    | [x], h => congrArg (Option.rec none (fun x => some [x]) · : Option α → Option (List α)) (Decodes.decode_code x h)

/-- Wide enough for the cells of a screen. -/
def paired (low high : Nat) : Nat :=
  Bool.rec (Bool.rec (nat_lit 0) (low.add (high.mul (nat_lit 72))) (low.ble (nat_lit 71))) (nat_lit 0)
    ((low.mul high).beq (nat_lit 0))

instance [Coded α] [Coded β] : Coded (α × β) where
  code pair := paired (code pair.1) (code pair.2)
  decode n := Option.rec none (fun a => Option.rec none (fun b => some (a, b)) (decode (n.div (nat_lit 72))))
    (decode (n.mod (nat_lit 72)))
  hash pair := ((Coded.hash pair.1).mul (nat_lit 19)).add (Coded.hash pair.2)

theorem paired_parts {low high : Nat} (h : paired low high ≠ 0) :
    low ≠ 0 ∧ high ≠ 0 ∧ (paired low high).mod 72 = low ∧ (paired low high).div 72 = high := by
  show _ ∧ _ ∧ paired low high % 72 = low ∧ paired low high / 72 = high
  rw [show paired low high = ite ((low * high).beq 0) 0 (ite (low.ble 71) (low + high * 72) 0) from rfl] at h ⊢
  simp only [ite_eq, Nat.beq_eq, Nat.ble_eq, Nat.mul_eq_zero] at h ⊢
  grind

instance [Coded α] [Coded β] [Decodes α] [Decodes β] : Decodes (α × β) where
  decode_code pair h := by
    obtain ⟨first, second, low, high⟩ := paired_parts h
    simp only [code, decode, low, high, Decodes.decode_code _ first, Decodes.decode_code _ second]

/-- For a class or an enumeration, by its fields or its index. -/
@[reducible] def Coded.through [Coded β] (parts : α → β) (whole : β → Option α) : Coded α :=
  ⟨fun a => code (parts a), fun n => Option.rec .none whole (decode n), fun a => Coded.hash (parts a)⟩

theorem Decodes.through [Coded β] [Decodes β] {parts : α → β} {whole : β → Option α}
    (back : ∀ a, whole (parts a) = some a) : @Decodes α (.through parts whole) :=
  @Decodes.mk _ (.through parts whole) fun a h => by
    show Option.rec none whole (decode (code (parts a))) = some a
    rw [decode_code (parts a) h]; exact back a

/-! ## The table -/

/-- Slot 0 is that of all keys that have no other. -/
def slotOf (code : Nat) : Nat := code.mul ((nat_lit 1).sub (code.shiftRight (nat_lit 14)))

/-- What a slot holds: 0 for no write, 1 for a value that does not fit, or else one more than its code. -/
def entryOf (code : Nat) : Nat := (code.mul ((nat_lit 1).sub (code.succ.shiftRight (nat_lit 16)))).succ

def read (table slot : Nat) : Nat := (table.shiftRight (slot.mul (nat_lit 16))).land (nat_lit 65535)

def written (table slot entry : Nat) : Nat :=
  table.xor (((read table slot).xor entry).shiftLeft (slot.mul (nat_lit 16)))

noncomputable def table [Coded κ] [Coded ν] (journal : List (κ × ν)) : Nat :=
  List.rec (nat_lit 0) (fun write _ earlier => written earlier (slotOf (code write.1)) (entryOf (code write.2))) journal

def isShort (xs : List α) : Bool := (length xs).ble (nat_lit 12)

local instance [Coded α] : Hashed α := ⟨Coded.hash⟩

def search [Same κ] [Coded κ] (d : List (κ × ν)) (key : κ) : Option ν :=
  Bool.rec (Buckets.lookup d key) (lookup d key) (isShort d)

def occurs [Same α] [Coded α] (xs : List α) (x : α) : Bool :=
  Bool.rec (Buckets.contains xs x) (contains xs x) (isShort xs)

/-- Goes on with the latest value that was written for a key. -/
noncomputable def recall [Same κ] [Coded κ] [Coded ν] (journal : List (κ × ν)) (key : κ)
    (unwritten : β) (found : ν → β) : β :=
  let slot := slotOf (code key)
  let entry := read (table journal) slot
  Bool.rec (Option.rec unwritten found (Bool.rec (decode (entry.sub (nat_lit 1))) (search journal key)
    (((entry.sub (nat_lit 1)).mul slot).beq (nat_lit 0)))) unwritten (entry.beq (nat_lit 0))

theorem search_eq [Same κ] [Coded κ] (d : List (κ × ν)) (key : κ) : search d key = lookup d key := by
  rw [search, Buckets.lookup_eq]; cases isShort d <;> rfl

theorem occurs_eq [Same α] [Coded α] (xs : List α) (x : α) : occurs xs x = contains xs x := by
  rw [occurs, Buckets.contains_eq]; cases isShort xs <;> rfl

/-! A fast copy's proof first puts the plain searches in the place of those by a hash. -/

theorem contains_plainly [Same α] [Hashed α] : Buckets.contains (α := α) = contains := by funext _ _; simp only [Buckets.contains_eq]
theorem lookup_plainly [Same κ] [Hashed κ] : Buckets.lookup (κ := κ) (ν := ν) = lookup := by funext _ _; simp
theorem hasKey_plainly [Same κ] [Hashed κ] : Buckets.hasKey (κ := κ) (ν := ν) = hasKey := by funext _ _; simp
theorem dictGet_plainly [Same κ] [Hashed κ] : Buckets.dictGet (κ := κ) (ν := ν) = dictGet := by funext _ _; simp

theorem lookup_first [Same κ] (entry : κ × ν) (d : List (κ × ν)) (key : κ) :
    lookup (entry :: d) key = if same key entry.1 then some entry.2 else lookup d key := ite_eq ..

private theorem slotOf_cases (code : Nat) : slotOf code = 0 ∨ slotOf code = code := by
  show code * (1 - code >>> 14) = 0 ∨ code * (1 - code >>> 14) = code
  cases code >>> 14 <;> simp

private theorem entryOf_cases (code : Nat) : entryOf code = 1 ∨ (entryOf code = code + 1 ∧ code + 1 < 2 ^ 16) := by
  rw [show entryOf code = code * (1 - (code + 1) >>> 16) + 1 from rfl, Nat.shiftRight_eq_div_pow]
  cases h : (code + 1) / 2 ^ 16 <;> simp <;> omega

private theorem read_written {table slot entry : Nat} (fits : entry < 2 ^ 16) (other : Nat) :
    read (written table slot entry) other = if slot = other then entry else read table other := by
  have bits (table slot i : Nat) : (read table slot).testBit i = (table.testBit (slot * 16 + i) && decide (i < 16)) := by
    show ((table >>> (slot * 16)) &&& (2 ^ 16 - 1)).testBit i = _
    rw [Nat.testBit_and, Nat.testBit_shiftRight, Nat.testBit_two_pow_sub_one]
  have high (i : Nat) (h : 16 ≤ i) : entry.testBit i = false :=
    Nat.testBit_lt_two_pow (Nat.lt_of_lt_of_le fits (Nat.pow_le_pow_right (by decide) h))
  refine Nat.eq_of_testBit_eq fun i => ?_
  rw [bits, show written table slot entry = table ^^^ (read table slot ^^^ entry) <<< (slot * 16) from rfl,
    Nat.testBit_xor, Nat.testBit_shiftLeft, Nat.testBit_xor, bits]
  split
  · subst other
    by_cases low : i < 16
    · simp [low]
    · simp [low, high i (by omega)]
  · rw [bits]
    by_cases low : i < 16
    · by_cases later : slot * 16 ≤ other * 16 + i
      · have : 16 ≤ other * 16 + i - slot * 16 := by omega
        simp [high _ this, Nat.not_lt.mpr this]
      · simp [later]
    · simp [low]

variable [Same κ] [Coded κ] [Coded ν] [Decodes κ]

private theorem read_table (journal : List (κ × ν)) (key : κ) :
    (read (table journal) (slotOf (code key)) = 0 → lookup journal key = none) ∧
      (slotOf (code key) ≠ 0 →
        read (table journal) (slotOf (code key)) = (lookup journal key).elim 0 (entryOf <| code ·)) := by
  induction journal with
  | nil => exact ⟨fun _ => rfl, fun _ => (congrArg (· &&& 65535) (Nat.zero_shiftRight _)).trans (Nat.zero_and _)⟩
  | cons write journal ih =>
    have entry := entryOf_cases (code write.2)
    rw [show table (write :: journal) = written (table journal) _ _ from rfl, read_written (by omega), lookup_first]
    by_cases shared : slotOf (code write.1) = slotOf (code key)
    · refine ⟨by rw [if_pos shared]; omega, fun own => ?_⟩
      have := slotOf_cases (code key)
      have := slotOf_cases (code write.1)
      have equal := Decodes.decode_code key (by omega)
      rw [show code key = code write.1 by omega, Decodes.decode_code _ (by omega)] at equal
      simp [Option.some.inj equal]
    · have : key ≠ write.1 := fun h => shared (h ▸ rfl)
      simpa [shared, this] using ih

theorem recall_eq [Decodes ν] (journal : List (κ × ν)) (key : κ) (unwritten : β) (found : ν → β) :
    recall journal key unwritten found = (lookup journal key).elim unwritten found := by
  obtain ⟨absent, present⟩ := read_table journal key
  have elim (o : Option ν) : Option.rec unwritten found o = o.elim unwritten found := by cases o <;> rfl
  generalize h : read (table journal) (slotOf (code key)) = entry at absent present
  have : recall journal key unwritten found = ite (entry.beq 0) unwritten (Option.rec unwritten found
    (ite (((entry - 1) * slotOf (code key)).beq 0) (search journal key) (decode (entry - 1)))) := h ▸ rfl
  simp only [this, elim, search_eq, ite_eq, Nat.beq_eq, Nat.mul_eq_zero]
  split
  · rw [absent ‹_›]; rfl
  split
  · rfl
  have present := present (by omega)
  cases seen : lookup journal key with
  | none => simp_all
  | some value =>
    rw [seen, Option.elim_some] at present
    have := entryOf_cases (code value)
    rw [show entry - 1 = code value by omega, Decodes.decode_code _ (by omega)]

end Extract.Py.Fast
