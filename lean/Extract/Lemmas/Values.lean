import Extract.Lemmas.Results

/-!
For a primitive whose failure has no simple condition. `simp` leaves the question whether it is
`Fine`, and goes on with what it `got`. Both are terms about which `grind` can be told.
-/

namespace Extract.Py
variable {α : Type} {r : Res α} {a : α} {p : α → Prop}

def Fine (r : Res α) : Prop := ∃ a, r = .ok a

@[simp] theorem fine_ok : Fine (.ok a) := ⟨a, rfl⟩

variable [Inhabited α]

def got (r : Res α) : α := Res.rec (fun a => a) default default r

@[simp] theorem got_ok : got (.ok a) = a := rfl
theorem Fine.eq (fine : Fine r) : r = .ok (got r) := fine.elim fun _ same => same ▸ rfl
theorem yields_got : Yields r p ↔ Fine r ∧ p (got r) := by cases r <;> simp [Fine]

/-- The calls that `simp` treats so. -/
class Whole (r : Res α) : Prop

@[simp low] theorem yields_whole [Whole r] : Yields r p ↔ Fine r ∧ p (got r) := yields_got
@[simp low] theorem whole_is_ok [Whole r] : r = .ok a ↔ Fine r ∧ got r = a := (is_ok_iff ..).trans yields_got

end Extract.Py
