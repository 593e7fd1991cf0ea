import Extract.Arrays.Cells

/-! A world and its reading agree if their arrays have the same cells, whatever their dtypes. -/

namespace Extract.Np

/-- Gives every array in a value the dtype int64, and changes nothing else. -/
class Untyped (α : Type) where
  untyped : α → α

export Untyped (untyped)

instance (priority := low) : Untyped α := ⟨fun a => a⟩
instance : Untyped NDArray := ⟨fun a => a.typed int64⟩
instance [Untyped α] : Untyped (List α) := ⟨fun items => Py.map items untyped⟩
instance [Untyped α] : Untyped (Option α) := ⟨Option.rec none fun a => some (untyped a)⟩
instance [Untyped α] [Untyped β] : Untyped (α × β) := ⟨fun p => (untyped p.1, untyped p.2)⟩

end Extract.Np
