import Extract.Py.Int

/-!
How a certificate is stored: numbers packed into large literals, and worlds as numbers. No theorem
depends on what these functions return, so nothing is proved about the tables.
-/

namespace Extract.Search
variable {α : Type}

/-- `use n`, with `n` worked out first. The kernel is lazy, and recognises only equal terms. -/
noncomputable def forced (n : Nat) (use : Nat → α) : α :=
  Nat.rec (use n) (fun value _ => use value) (Nat.add n (nat_lit 1))

@[simp] theorem forced_eq (n : Nat) (use : Nat → α) : forced n use = use n := rfl

/-- Values by position. Those before `middle` are on the left. -/
inductive Table (α : Type) where
  | leaf (value : α)
  | node (middle : Nat) (left right : Table α)

noncomputable def Table.get (table : Table α) (position : Nat) : α :=
  forced position fun position =>
    Table.rec (fun value => value)
      (fun middle _ _ left right => Bool.rec left right (Nat.ble middle position)) table

/-- One of the numbers, each `width` bits wide, that lie side by side in `page`. -/
def unpack (width page position : Nat) : Nat :=
  Nat.mod (Nat.shiftRight page (Nat.mul width position)) (Nat.shiftLeft (nat_lit 1) width)

noncomputable def paged (width each : Nat) (pages : Table Nat) (position : Nat) : Nat :=
  unpack width (pages.get (Nat.div position each)) (Nat.mod position each)

/-- The digits of `code` in bijective base `base`, in which every list has a number. -/
noncomputable def digits (longest base : Nat) (item : Nat → α) (code : Nat) : List α :=
  Nat.rec (motive := fun _ => Nat → List α) (fun _ => [])
    (fun _ rest code =>
      Nat.rec [] (fun code _ => item (Nat.mod code base) :: rest (Nat.div code base)) code)
    longest code

end Extract.Search
