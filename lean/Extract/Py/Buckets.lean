prelude
import Extract.Py.Tables

/-!
Searching a set, a list or a dict that is searched often. Only the entries with the key's hash are
compared. The kernel remembers each bucket that it has filled, so it builds the index as it goes,
and after a change it looks again only at the entries before that change.
-/

namespace Extract.Py
variable {α β κ ν : Type}

/-- Any function will do: it decides only the speed. -/
class Hashed (α : Type) where
  hash : α → Nat

instance (priority := low) : Hashed α := ⟨fun _ => nat_lit 0⟩
instance : Hashed Int := ⟨Int.rec (fun n => n) (Nat.sub (nat_lit 255))⟩

instance [Hashed α] [Hashed β] : Hashed (α × β) :=
  ⟨fun pair => Nat.add (Nat.mul (Hashed.hash pair.1) (nat_lit 19)) (Hashed.hash pair.2)⟩

namespace Buckets

/-- `k (n % size)`. The remainder is computed first, so all keys of one bucket ask for one term. -/
noncomputable def withRemainder (n size : Nat) (k : Nat → β) : β :=
  Nat.rec (k (nat_lit 0)) (fun remainder _ => k remainder) (Nat.succ (Nat.mod n size))

@[inline] def withRemainderImpl (n size : Nat) (k : Nat → β) : β := k (n % size)

@[csimp] theorem withRemainder_eq : @withRemainder = @withRemainderImpl := rfl

def narrowed (hash : α → Nat) (size remainder : Nat) (xs : List α) : List α :=
  filter xs fun x => Nat.beq (Nat.mod (hash x) size) remainder

def numbered (hash : α → Nat) (xs : List α) (number : Nat) : List α :=
  withRemainder number (nat_lit 32) fun middle => withRemainder number (nat_lit 4) fun coarse =>
    narrowed hash (nat_lit 256) number (narrowed hash (nat_lit 32) middle (narrowed hash (nat_lit 4) coarse xs))

/-- A short list is its own bucket. Opening the list makes the kernel look it up, and keep it. -/
def bucket (hash : α → Nat) (wanted : Nat) (xs : List α) : List α :=
  Bool.rec (withRemainder wanted (nat_lit 256) fun number => List.casesOn (numbered hash xs number) [] .cons)
    xs ((length xs).ble (nat_lit 3))

def contains [Same α] [Hashed α] (xs : List α) (x : α) : Bool :=
  Py.contains (bucket Hashed.hash (Hashed.hash x) xs) x

def lookup [Same κ] [Hashed κ] (d : List (κ × ν)) (key : κ) : Option ν :=
  Py.lookup (bucket (fun entry => Hashed.hash entry.1) (Hashed.hash key) d) key

def hasKey [Same κ] [Hashed κ] (d : List (κ × ν)) (key : κ) : Bool := isSome (lookup d key)
def dictGet [Same κ] [Hashed κ] (d : List (κ × ν)) (key : κ) : Res ν := unwrap (lookup d key)

/-- Whether no two entries have one key. -/
def areDistinct [Same κ] [Hashed κ] (entries : List (κ × ν)) : Bool :=
  all entries fun entry => Nat.ble (length (filter
    (bucket (fun entry => Hashed.hash entry.1) (Hashed.hash entry.1) entries) (same entry.1 ·.1))) (nat_lit 1)

def toDict [Same κ] [Hashed κ] (entries : List (κ × ν)) : List (κ × ν) :=
  ite (or (Nat.ble (length entries) (nat_lit 24)) (not (areDistinct entries))) (Py.toDict entries) entries

theorem bucket_keeps (hash : α → Nat) (wanted : Nat) (xs : List α) :
    ∃ keep : α → Bool, (∀ x, hash x = wanted → keep x = true) ∧ bucket hash wanted xs = xs.filter keep := by
  rw [bucket]
  cases (length xs).ble 3
  case true => exact ⟨fun _ => true, fun _ _ => rfl, (List.filter_eq_self.mpr fun _ _ => rfl).symm⟩
  let alike size remainder x := Nat.beq (hash x % size) remainder
  refine ⟨fun x => alike 256 (wanted % 256) x && (alike 32 (wanted % 256 % 32) x && alike 4 (wanted % 256 % 4) x),
    fun x h => by simp [alike, h], ?_⟩
  show kept (filter (filter (filter xs (alike 4 (wanted % 256 % 4))) (alike 32 (wanted % 256 % 32)))
    (alike 256 (wanted % 256))) = _
  simp only [kept_eq, filter_eq, List.filter_filter]

@[simp, grind =] theorem contains_eq [Same α] [Hashed α] (xs : List α) (x : α) :
    contains xs x = Py.contains xs x := by
  obtain ⟨keep, keeps, filtered⟩ := bucket_keeps (α := α) Hashed.hash (Hashed.hash x) xs
  rw [contains, filtered, Bool.eq_iff_iff]
  simp [keeps x rfl]

@[simp, grind =] theorem lookup_eq [Same κ] [Hashed κ] (d : List (κ × ν)) (key : κ) :
    lookup d key = Py.lookup d key := by
  obtain ⟨keep, keeps, filtered⟩ := bucket_keeps (fun entry : κ × ν => Hashed.hash entry.1) (Hashed.hash key) d
  have first entry (d : List (κ × ν)) : Py.lookup (entry :: d) key =
    if same key entry.1 then some entry.2 else Py.lookup d key := ite_eq ..
  rw [lookup, filtered]
  clear filtered
  induction d with
  | nil => rfl
  | cons entry d ih =>
    by_cases found : key = entry.1
    · rw [List.filter_cons_of_pos (keeps entry (found ▸ rfl)), first, first, ih]
    · rw [List.filter_cons]; split <;> simp [first, found, ih]

@[simp, grind =] theorem hasKey_eq [Same κ] [Hashed κ] (d : List (κ × ν)) (key : κ) :
    hasKey d key = Py.hasKey d key := congrArg isSome (lookup_eq d key)

@[simp, grind =] theorem dictGet_eq [Same κ] [Hashed κ] (d : List (κ × ν)) (key : κ) :
    dictGet d key = Py.dictGet d key := congrArg unwrap (lookup_eq d key)

private theorem dictUpdate_distinct [Same κ] (d entries : List (κ × ν))
    (once : ∀ entry ∈ entries, (d ++ entries).countP (same entry.1 ·.1) ≤ 1) :
    dictUpdate d entries = d ++ entries := by
  induction entries generalizing d with
  | nil => exact (List.append_nil d).symm
  | cons entry entries ih =>
    have new : ∀ old ∈ d, entry.1 ≠ old.1 := by
      have := once entry (.head _)
      rw [List.countP_append, List.countP_cons_of_pos (by simp)] at this
      exact fun old inside => mt same_iff.mpr
        (List.countP_eq_zero.mp (by omega : d.countP (same entry.1 ·.1) = 0) old inside)
    have pushed : dictSet d entry.1 entry.2 = d ++ [entry] := by
      clear once ih
      induction d with
      | nil => rfl
      | cons old d ih =>
        show ite (same entry.1 old.1) _ (old :: dictSet d entry.1 entry.2) = _
        simp [new old (.head _), ih fun other inside => new other (.tail _ inside)]
    show dictUpdate (dictSet d entry.1 entry.2) entries = _
    rw [pushed, ih _ fun other inside => by simpa using once other (.tail _ inside)]
    simp

@[simp, grind =] theorem toDict_eq [Same κ] [Hashed κ] (entries : List (κ × ν)) :
    toDict entries = Py.toDict entries := by
  cases distinct : areDistinct entries
  · simp [toDict, distinct]
  · suffices Py.toDict entries = entries by simp [toDict, this]
    refine dictUpdate_distinct [] entries fun entry inside => ?_
    obtain ⟨keep, keeps, filtered⟩ := bucket_keeps (fun entry : κ × ν => Hashed.hash entry.1) (Hashed.hash entry.1) entries
    rw [areDistinct, all_eq, List.all_eq_true] at distinct
    have few := Nat.le_of_ble_eq_true (distinct entry inside)
    rw [filtered, filter_eq, length_eq, List.filter_filter, ← List.countP_eq_length_filter] at few
    refine Nat.le_trans (List.countP_mono_left fun other _ found => ?_) few
    rw [found, keeps other (same_iff.mp found ▸ rfl)]; rfl

end Extract.Py.Buckets
