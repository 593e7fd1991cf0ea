import Extract.Py.Int

/-! Finite types, with the proof that no value is left out. Searches and laws both go through one. -/

namespace Extract.Search
variable {α β : Type}

/-- `use n`, with `n` worked out first. The kernel is lazy, and recognises only equal terms. -/
noncomputable def forced (n : Nat) (use : Nat → α) : α :=
  Nat.rec (use n) (fun value _ => use value) (Nat.add n (nat_lit 1))

@[simp] theorem forced_eq (n : Nat) (use : Nat → α) : forced n use = use n := rfl

/-- Every value of the type, by position. -/
structure Listing (α : Type) where
  size : Nat
  get : Nat → α
  complete : ∀ value, ∃ position, position < size ∧ get position = value

namespace Listing

def single (value : α) (only : ∀ other, value = other) : Listing α :=
  ⟨1, fun _ => value, fun other => ⟨0, Nat.one_pos, only other⟩⟩

def unit : Listing Unit := single () fun _ => rfl

def ofList (first : α) (rest : List α) (index : α → Nat)
    (listed : ∀ value, (first :: rest)[index value]? = some value) : Listing α where
  size := rest.length + 1
  get position := (first :: rest)[position]?.getD first
  complete value :=
    ⟨index value, (List.getElem?_eq_some_iff.mp (listed value)).1, by rw [listed]; rfl⟩

def bool : Listing Bool := ofList false [true] Bool.toNat fun value => by cases value <;> rfl

def between (low high : Int) (ordered : low ≤ high) : Listing (Between low high) where
  size := (high - low).toNat + 1
  get position := ⟨Py.min (Py.add low (.ofNat position)) high, by simp; omega⟩
  complete value := by
    have := value.bounds
    exact ⟨(value.val - low).toNat, by omega, Between.ext_iff.mpr (by simp; omega)⟩

def map (listing : Listing α) (f : α → β) (onto : ∀ b, ∃ a, f a = b) : Listing β where
  size := listing.size
  get position := f (listing.get position)
  complete b :=
    let ⟨a, image⟩ := onto b
    let ⟨position, inside, found⟩ := listing.complete a
    ⟨position, inside, by rw [found, image]⟩

noncomputable def sum (left : Listing α) (right : Listing β) : Listing (α ⊕ β) where
  size := Nat.add left.size right.size
  get position :=
    Bool.rec (.inl (left.get position)) (forced (Nat.sub position left.size) (.inr <| right.get ·))
      (Nat.ble left.size position)
  complete
    | .inl a => by
      obtain ⟨position, inside, found⟩ := left.complete a
      have : Nat.ble left.size position = false := by rw [← Bool.not_eq_true]; simpa
      exact ⟨position, by simp; omega, by simp [this, found]⟩
    | .inr b => by
      obtain ⟨position, inside, found⟩ := right.complete b
      have : Nat.ble left.size (left.size + position) = true := by simp
      exact ⟨left.size + position, by simpa, by simp [this, found]⟩

theorem split (row : Nat) {column width : Nat} (inside : column < width) :
    Nat.div (row * width + column) width = row ∧ Nat.mod (row * width + column) width = column := by
  show (row * width + column) / width = row ∧ (row * width + column) % width = column
  rw [Nat.div_mod_unique (by omega), Nat.mul_comm]
  omega

theorem joined {row rows column width : Nat} (above : row < rows) (inside : column < width) :
    row * width + column < rows * width :=
  Nat.lt_of_lt_of_le (by rw [Nat.succ_mul]; omega) (Nat.mul_le_mul_right width above)

noncomputable def product (left : Listing α) (right : Listing β) : Listing (α × β) where
  size := Nat.mul left.size right.size
  get position :=
    (forced (Nat.div position right.size) left.get, forced (Nat.mod position right.size) right.get)
  complete := fun (a, b) => by
    obtain ⟨row, above, first⟩ := left.complete a
    obtain ⟨column, inside, second⟩ := right.complete b
    refine ⟨row * right.size + column, joined above inside, ?_⟩
    rw [(split row inside).1, (split row inside).2, forced_eq, forced_eq, first, second]

noncomputable def option (listing : Listing α) : Listing (Option α) :=
  (unit.sum listing).map (Sum.elim (fun _ => none) some) fun
    | none => ⟨.inl (), rfl⟩
    | some a => ⟨.inr a, rfl⟩

end Listing
end Extract.Search
