import Extract.Py

/-! Proving a law by trying every input. -/

namespace Extract.Laws
variable {α β : Type} {low high : Int}

/-- A type whose values can all be tried. -/
class Every (α : Type) where
  every : (α → Bool) → Bool
  sound : ∀ {test : α → Bool}, every test = true → ∀ a, test a = true

export Every (every)

@[reducible] def Every.ofList (all : List α) (listed : ∀ a, a ∈ all) : Every α :=
  ⟨Py.all all, fun h a => List.all_eq_true.mp (Py.all_eq .. ▸ h) a (listed a)⟩

instance : Every Unit := .ofList [()] (by simp)
instance : Every Bool := .ofList [false, true] (by simp)

instance [Every α] : Every (Option α) where
  every test := Py.and (test none) (every fun a => test (some a))
  sound h a := by
    rw [Py.and_eq, Bool.and_eq_true] at h
    cases a
    · exact h.1
    · exact Every.sound h.2 _

instance [Every α] [Every β] : Every (α × β) where
  every test := every fun a => every fun b => test (a, b)
  sound h pair := Every.sound (Every.sound h pair.1) pair.2

/-- The test on the number that is `offset` above the lowest. -/
def atOffset (test : Between low high → Bool) (offset : Nat) : Bool :=
  Res.rec test false false (Between.check low high (Py.add low (.ofNat offset)))

/-- The test holds below a count. Each step is a check of its own, which frees the kernel's memory. -/
def Below (test : Nat → Bool) (count : Nat) : Prop := ∀ n < count, test n = true

theorem Below.zero {test : Nat → Bool} : Below test 0 := nofun

theorem Below.succ {test : Nat → Bool} {n : Nat} (last : test n = true) (earlier : Below test n) :
    Below test (n + 1) :=
  Nat.forall_lt_succ_right.mpr ⟨earlier, last⟩

theorem one_by_one {test : Between low high → Bool} (count : Nat) (enough : high - low < count)
    (h : Below (atOffset test) count) (n : Between low high) : test n = true := by
  have := n.bounds
  have here : Py.add low (.ofNat (n.val - low).toNat) = n.val := by
    rw [Py.add_eq, Int.ofNat_eq_natCast]; omega
  have := h (n.val - low).toNat (by omega)
  rwa [atOffset, here, Between.check, dif_pos n.inside] at this

instance : Every (Between low high) where
  every test := Py.all (Py.range 0 (high - low + 1)) fun n => atOffset test (Py.toNat n)
  sound h := one_by_one (high - low + 1).toNat (by omega) fun n below => by
    rw [Py.all_eq, List.all_eq_true] at h
    exact h n (by rw [Py.mem_range]; omega)

end Extract.Laws
