import Extract.Search.Listings

/-! Proving a law by trying every input. -/

namespace Extract.Laws
open Search
variable {α : Type}

/-- The test holds below a count. Each step is a check of its own, which frees the kernel's memory. -/
def Below (test : Nat → Bool) (count : Nat) : Prop := ∀ n < count, test n = true

theorem Below.zero {test : Nat → Bool} : Below test 0 := nofun

theorem Below.succ {test : Nat → Bool} {n : Nat} (last : test n = true) (earlier : Below test n) :
    Below test (n + 1) :=
  Nat.forall_lt_succ_right.mpr ⟨earlier, last⟩

/-- The test holds of `count` values in a row, from the position `first`. -/
noncomputable def holdsFrom (listing : Listing α) (test : α → Bool) (first count : Nat) : Bool :=
  Nat.rec true (fun n rest => Py.and (forced (Nat.add first n) fun i => test (listing.get i)) rest) count

theorem of_holdsFrom {listing : Listing α} {test : α → Bool} {first count n : Nat}
    (holds : holdsFrom listing test first count = true) (inside : n < count) :
    test (listing.get (first + n)) = true := by
  induction count with
  | zero => omega
  | succ count ih =>
    have both : Py.and (test (listing.get (first + count))) (holdsFrom listing test first count) = true := holds
    rw [Py.and_eq, Bool.and_eq_true] at both
    exact (Nat.lt_succ_iff_lt_or_eq.mp inside).elim (ih both.2) (· ▸ both.1)

theorem by_exhaustion (listing : Listing α) (test : α → Bool) (pieces each : Nat)
    (enough : Nat.ble listing.size (Nat.mul each pieces) = true)
    (all : Below (fun piece => holdsFrom listing test (Nat.mul each piece) each) pieces) (value : α) :
    test value = true := by
  obtain ⟨position, inside, rfl⟩ := listing.complete value
  have below : position < each * pieces := Nat.lt_of_lt_of_le inside (Nat.le_of_ble_eq_true enough)
  have positive : 0 < each := Nat.pos_of_lt_mul_right below
  have := of_holdsFrom (all _ (Nat.div_lt_of_lt_mul below)) (Nat.mod_lt position positive)
  rwa [Nat.mul_eq, Nat.div_add_mod] at this

end Extract.Laws
