import Bunny.Statement.Meaning

/-!
# Sums of fractions, and mixes
-/

namespace Bunny.Checker

variable {α β : Type} {items : List α} {f g : α → Rat}

def sumOf (items : List α) (f : α → Rat) : Rat := (items.map f).sum

@[simp] theorem sumOf_nil : sumOf [] f = 0 := rfl

@[simp] theorem sumOf_cons {a : α} : sumOf (a :: items) f = f a + sumOf items f := rfl

@[simp] theorem sumOf_append {more : List α} :
    sumOf (items ++ more) f = sumOf items f + sumOf more f := by
  induction items <;> simp [Rat.zero_add, Rat.add_assoc, *]

@[simp] theorem sumOf_map {items : List β} {h : β → α} :
    sumOf (items.map h) f = sumOf items fun b => f (h b) := by
  induction items <;> simp [*]

@[simp] theorem sumOf_flatMap {items : List β} {h : β → List α} :
    sumOf (items.flatMap h) f = sumOf items fun b => sumOf (h b) f := by
  induction items <;> simp [*]

@[simp] theorem sumOf_zero : sumOf items (fun _ => 0) = 0 := by
  induction items <;> simp [Rat.zero_add, *]

theorem sumOf_congr (same : ∀ a ∈ items, f a = g a) : sumOf items f = sumOf items g :=
  congrArg List.sum (List.map_congr_left same)

theorem sumOf_le (le : ∀ a ∈ items, f a ≤ g a) : sumOf items f ≤ sumOf items g := by
  induction items <;> grind [sumOf_nil, sumOf_cons]

theorem sumOf_nonneg (nonneg : ∀ a ∈ items, 0 ≤ f a) : 0 ≤ sumOf items f := by
  simpa using sumOf_le nonneg

theorem sumOf_add : sumOf items (fun a => f a + g a) = sumOf items f + sumOf items g := by
  induction items <;> grind [sumOf_nil, sumOf_cons]

theorem mul_sumOf {c : Rat} : c * sumOf items f = sumOf items fun a => c * f a := by
  induction items <;> grind [sumOf_nil, sumOf_cons]

theorem sumOf_mul {c : Rat} : sumOf items f * c = sumOf items fun a => f a * c := by
  induction items <;> grind [sumOf_nil, sumOf_cons]

theorem sumOf_div {c : Rat} : sumOf items f / c = sumOf items fun a => f a / c := sumOf_mul

theorem sumOf_comm {others : List β} {f : α → β → Rat} :
    sumOf items (fun a => sumOf others (f a)) = sumOf others fun b => sumOf items (f · b) := by
  induction items <;> simp [sumOf_add, *]

theorem sumOf_range_succ {n : Nat} {f : Nat → Rat} :
    sumOf (List.range (n + 1)) f = sumOf (List.range n) f + f n := by
  simp [List.range_succ, Rat.add_zero]

theorem sumOf_range_shift {n : Nat} {f : Nat → Rat} :
    sumOf (List.range (n + 1)) f = f 0 + sumOf (List.range n) fun i => f (i + 1) := by
  simp [List.range_succ_eq_map]

theorem meanUpTo_eq {terms : Nat} {free : Nat → Rat} :
    meanUpTo terms free = sumOf (List.range terms) free := rfl

/-- A sum of whole numbers, for compiled code. -/
@[inline] def total (items : List α) (f : α → Nat) : Nat := items.foldl (fun sum a => sum + f a) 0

theorem total_eq {f : α → Nat} : total items f = (items.map f).sum := by
  rw [total, List.sum_eq_foldl_nat, List.foldl_map]

@[simp] theorem total_nil {f : α → Nat} : total [] f = 0 := rfl

@[simp] theorem total_cons {f : α → Nat} {a : α} : total (a :: items) f = f a + total items f := by
  simp [total_eq]

theorem cast_total {f : α → Nat} : (total items f : Rat) = sumOf items fun a => f a := by
  induction items <;> simp [*]

theorem le_of_eq {a b : Rat} (same : a = b) : a ≤ b := same ▸ Rat.le_refl

theorem div_le_div {a b c : Rat} (le : a ≤ b) (positive : 0 < c) : a / c ≤ b / c :=
  Rat.mul_le_mul_of_nonneg_right le (Rat.le_of_lt (Rat.inv_pos.2 positive))

theorem div_nonneg {a c : Rat} (nonneg : 0 ≤ a) (positive : 0 < c) : 0 ≤ a / c :=
  Rat.mul_nonneg nonneg (Rat.le_of_lt (Rat.inv_pos.2 positive))

/-! ## Mixes -/

open Classical in
/-- 1 if the statement is true, and else 0. -/
noncomputable def ind (statement : Prop) : Rat := if statement then 1 else 0

theorem ind_pos {statement : Prop} (h : statement) : ind statement = 1 := if_pos h

theorem ind_neg {statement : Prop} (h : ¬ statement) : ind statement = 0 := if_neg h

variable {mix : Mix α} {legal event : α → Prop}

theorem chance_eq : mix.chance event = sumOf mix fun item => item.1 * ind (event item.2) :=
  sumOf_congr fun _ _ => by grind [ind]

theorem chance_nonneg (valid : mix.Of legal) : 0 ≤ mix.chance event :=
  sumOf_nonneg fun item listed => by have := (valid.1 item listed).1; grind

theorem chance_le_one (valid : mix.Of legal) : mix.chance event ≤ 1 :=
  valid.2 ▸ sumOf_le fun item listed => by have := (valid.1 item listed).1; grind

theorem chance_certain (valid : mix.Of legal) (always : ∀ a, event a) : mix.chance event = 1 :=
  valid.2 ▸ sumOf_congr fun item _ => if_pos (always item.2)

/-- The mix that draws each item's outcome with a chance in proportion to its weight. -/
def mixOf (items : List α) (weight : α → Rat) (outcome : α → β) : Mix β :=
  items.map fun a => (weight a / sumOf items weight, outcome a)

variable {weight : α → Rat} {outcome : α → β}

theorem mixOf_valid {legal : β → Prop} (positive : 0 < sumOf items weight)
    (each : ∀ a ∈ items, 0 ≤ weight a ∧ legal (outcome a)) :
    (mixOf items weight outcome).Of legal := by
  refine ⟨List.forall_mem_map.2 fun a listed =>
    ⟨div_nonneg (each a listed).1 positive, (each a listed).2⟩, ?_⟩
  show sumOf _ _ = 1
  rw [mixOf, sumOf_map, ← sumOf_div]
  grind

theorem chance_mixOf {event : β → Prop} : (mixOf items weight outcome).chance event =
    sumOf items (fun a => weight a * ind (event (outcome a))) / sumOf items weight := by
  rw [chance_eq, mixOf, sumOf_map, sumOf_div]
  exact sumOf_congr fun _ _ => by grind

end Bunny.Checker
