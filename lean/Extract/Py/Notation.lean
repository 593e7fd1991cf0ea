prelude
import Extract.Py.Lists

/-!
The notation of translated definitions. Numerals and arithmetic are on `Int`, and conditions on
`Bool`. Each symbol stands for a primitive whose `simp` lemma equates it with Lean's own, and spares
the kernel the type classes in between.
-/

namespace Extract.Py.Notation

/-- Goes on with the value of something that can fail, or fails as it did. -/
scoped syntax:10 "let " Lean.binderIdent (" : " term)? " ← " term "; " term : term

open Lean in
private def call (primitive : Name) (arguments : Array Term) : MacroM Syntax :=
  pure (Syntax.mkApp (mkCIdent primitive) arguments)

scoped macro_rules
  | `(let $x:ident : $type ← $value; $rest) => `(Py.bind $value fun ($x : $type) => $rest)
  | `(let _ : $type ← $value; $rest) => `(Py.bind $value fun (_ : $type) => $rest)
  | `(if $c then $yes else $no) => call ``Py.ite #[c, yes, no]
  | `($a && $b && $c) => `($a && ($b && $c))
  | `($a || $b || $c) => `($a || ($b || $c))
  | `($a && $b) => call ``Py.and #[a, b]
  | `($a || $b) => call ``Py.or #[a, b]
  | `(!$a) => call ``Py.not #[a]
  | `($a == $b) => call ``Same.same #[a, b]
  | `($a != $b) => do call ``Py.not #[⟨← call ``Same.same #[a, b]⟩]
  | `($a < $b) => call ``Py.lt #[a, b]
  | `($a ≤ $b) => call ``Py.le #[a, b]
  | `($a > $b) => call ``Py.lt #[b, a]
  | `($a ≥ $b) => call ``Py.le #[b, a]
  | `($a + $b) => call ``Py.add #[a, b]
  | `($a - $b) => call ``Py.sub #[a, b]
  | `($a * $b) => call ``Py.mul #[a, b]
  | `($a / $b) => call ``Py.div #[a, b]
  | `($a % $b) => call ``Py.mod #[a, b]
  | `(-$a) => call ``Py.neg #[a]
  | `($a ++ $b) => call ``Py.append #[a, b]

scoped macro_rules
  | `($n:num) => `(@OfNat.ofNat Int (nat_lit $n) (@instOfNat (nat_lit $n)))

end Extract.Py.Notation
