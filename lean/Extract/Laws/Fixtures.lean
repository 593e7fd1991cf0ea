import Extract.Py

/-! What it means for a call to pass or to fail a fixture. A call whose result is unknown does neither. -/

namespace Extract.Laws
variable {α : Type} {call : Res α} {expected : α → Bool}

/-- The call returns a value that is `==` to the expected one. -/
def Passes (call : Res α) (expected : α → Bool) : Prop :=
  ∃ value, call = .ok value ∧ expected value = true

/-- The call raises, or returns something else. -/
def Fails (call : Res α) (expected : α → Bool) : Prop :=
  call = .raised ∨ ∃ value, call = .ok value ∧ expected value = false

theorem Fails.not_passes (fails : Fails call expected) : ¬ Passes call expected := by
  rintro ⟨value, rfl, equal⟩
  simp_all [Fails]

/-! Each proof names CPython's outcome, so that the kernel confirms it on the way. -/

theorem Passes.returning [Same α] (value : α)
    (h : Py.and (same call (.ok value)) (expected value) = true) : Passes call expected :=
  ⟨value, by simpa using h⟩

theorem Fails.returning [Same α] (value : α)
    (h : Py.and (same call (.ok value)) (Py.not (expected value)) = true) : Fails call expected :=
  .inr ⟨value, by simpa using h⟩

theorem Fails.raising [Same α] (h : same call .raised = true) : Fails call expected :=
  .inl (same_iff.mp h)

/-- `==` on sequences: as many items as tests, and each passes its own. -/
def inOrder (tests : List (α → Bool)) (items : List α) : Bool :=
  Py.and (same (Py.length tests) (Py.length items))
    (Py.all (Py.zip tests items) fun pair => pair.1 pair.2)

/-- `==` on sets and dicts, where no item can pass two of the tests. -/
def inAnyOrder (tests : List (α → Bool)) (items : List α) : Bool :=
  Py.and (same (Py.length tests) (Py.length items)) (Py.all tests (Py.any items))

end Extract.Laws
