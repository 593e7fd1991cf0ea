import Extract.Lemmas.Numerals
import Extract.Py.Decimals

/-! `format`. Its language is short, so `simp` reads a format that is written out, and leaves the padding. -/

namespace Extract.Py

attribute [simp] Format.among Format.number Format.parsed Format.Spec.isOf Format.padded Format.text Format.numeric
  Format.whole Format.int centerLeft Fraction.text List.dropWhile_cons

open Real in
/-- An integer is written as one, unless the format asks for a float. Nothing is known of the digits of floats. -/
@[simp] theorem Decimals.format_int (n : Int) (text : Str) :
    Decimals.format (.int n) text = bind (Format.parsed text) fun spec =>
    if spec.isOf py"eEfFgG%" then bind (ofInt n) (Decimals.written · spec) else Format.whole n spec :=
  congrArg _ (funext fun _ => cond_eq_ite ..)

end Extract.Py
