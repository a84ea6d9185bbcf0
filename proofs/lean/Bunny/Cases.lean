/-!
# Computing for every N at once

A computation on numbers `slope * N + offset` is a tree of questions about N. Each question
cuts a range of N in two, so a walk through the tree settles all N, however many.
-/

namespace Bunny

/-- The number `slope * N + offset`. -/
structure Linear where
  slope : Int
  offset : Int

namespace Linear

def eval (e : Linear) (N : Int) : Int := e.slope * N + e.offset
def const (c : Int) : Linear := ⟨0, c⟩
instance : Add Linear := ⟨fun e f => ⟨e.slope + f.slope, e.offset + f.offset⟩⟩
instance : Neg Linear := ⟨fun e => ⟨-e.slope, -e.offset⟩⟩
instance : Sub Linear := ⟨fun e f => e + -f⟩

variable (e f : Linear) (N : Int)

@[simp] theorem eval_const (c : Int) : (const c).eval N = c := by simp [eval, const]

@[simp] theorem eval_add : (e + f).eval N = e.eval N + f.eval N := by
  show (e.slope + f.slope) * N + (e.offset + f.offset) = _
  simp only [eval, Int.add_mul]
  omega

@[simp] theorem eval_neg : (-e).eval N = -e.eval N := by
  show -e.slope * N + -e.offset = _
  simp only [eval, Int.neg_mul, Int.neg_add]

@[simp] theorem eval_sub : (e - f).eval N = e.eval N - f.eval N := by
  show (e + -f).eval N = _
  rw [eval_add, eval_neg, Int.sub_eq_add_neg]

theorem eval_stride (k : Int) : e.eval (N + 2 * k) = e.eval N + 2 * (e.slope * k) := by
  simp only [eval, Int.mul_add, Int.mul_left_comm e.slope 2 k]
  omega

end Linear

/-- A yes or no that depends on N. -/
inductive Cases where
  | answer (yes : Bool)
  | ifLe (e f : Linear) (yes no : Cases)
  | ifEven (e : Linear) (yes no : Cases)

namespace Cases

/-- The answer for this N is yes. -/
@[simp] def Holds (N : Int) : Cases → Prop
  | answer yes => yes
  | ifLe e f yes no => if e.eval N ≤ f.eval N then yes.Holds N else no.Holds N
  | ifEven e yes no => if e.eval N % 2 = 0 then yes.Holds N else no.Holds N

def withMax (e f : Linear) (next : Linear → Cases) : Cases := ifLe e f (next f) (next e)
def withMin (e f : Linear) (next : Linear → Cases) : Cases := ifLe e f (next e) (next f)

theorem Holds.max {N e f next} (h : (withMax e f next).Holds N) :
    ∃ g : Linear, g.eval N = max (e.eval N) (f.eval N) ∧ (next g).Holds N := by
  simp only [withMax, Holds] at h
  split at h <;> exact ⟨_, by omega, h⟩

theorem Holds.min {N e f next} (h : (withMin e f next).Holds N) :
    ∃ g : Linear, g.eval N = min (e.eval N) (f.eval N) ∧ (next g).Holds N := by
  simp only [withMin, Holds] at h
  split at h <;> exact ⟨_, by omega, h⟩

/-- Run `before` on the `k` in `[low, high)` that are below `cut`, and `after` on the others.
A `high` of `none` is infinity. -/
def splitAt (cut low : Int) (high : Option Int) (before after : Int → Option Int → Bool) : Bool :=
  if cut ≤ low then after low high
  else if high.any (· ≤ cut) then before low high
  else before low (some cut) && after cut high

/-- `test` passes on some range that holds `k`. -/
def Covers (test : Int → Option Int → Bool) (k : Int) : Prop :=
  ∃ low high, test low high ∧ low ≤ k ∧ ∀ h, high = some h → k < h

theorem covers_splitAt {cut k : Int} {before after} (h : Covers (splitAt cut · · before after) k) :
    (k < cut ∧ Covers before k) ∨ (cut ≤ k ∧ Covers after k) := by
  obtain ⟨low, high, passes, above, below⟩ := h
  simp only [splitAt] at passes
  split at passes
  · exact .inr ⟨by omega, _, _, passes, above, below⟩
  split at passes
  next ends =>
    obtain ⟨h, isEnd, le⟩ := (Option.any_eq_true _ _).1 ends
    have := below h isEnd
    exact .inl ⟨by simp at le; omega, _, _, passes, above, below⟩
  rw [Bool.and_eq_true] at passes
  by_cases early : k < cut
  · exact .inl ⟨early, _, _, passes.1, above, by simpa⟩
  · exact .inr ⟨by omega, _, _, passes.2, by omega, below⟩

/-- The answer is yes for every `N = first + 2 * k` with `k` in a range. -/
def all (first : Int) : Cases → Int → Option Int → Bool
  | answer yes => fun _ _ => yes
  | ifEven e yes no => if e.eval first % 2 = 0 then yes.all first else no.all first
  | ifLe e f yes no =>
    let gap := f - e
    let half := gap.eval first / 2
    if gap.slope = 0 then (if 0 ≤ half then yes.all first else no.all first)
    else if 0 < gap.slope then (splitAt (-(half / gap.slope)) · · (no.all first) (yes.all first))
    else (splitAt (half / -gap.slope + 1) · · (yes.all first) (no.all first))

theorem holds_of_covers {first k : Int} {cases : Cases} (h : Covers (cases.all first) k) :
    cases.Holds (first + 2 * k) := by
  induction cases with
  | answer yes => exact h.elim fun _ h => h.elim fun _ h => h.1
  | ifEven e yes no ihYes ihNo =>
    simp only [all] at h
    simp only [Holds, e.eval_stride, Int.add_mul_emod_self_left]
    split <;> simp_all
  | ifLe e f yes no ihYes ihNo =>
    have stride := (f - e).eval_stride first k
    rw [Linear.eval_sub] at stride
    simp only [all] at h
    generalize (f - e).slope = slope, (f - e).eval first = gap at h stride
    unfold Holds
    split at h
    next flat =>
      rw [flat, Int.zero_mul] at stride
      split at h
      · exact (if_pos (by omega)).mpr (ihYes h)
      · exact (if_neg (by omega)).mpr (ihNo h)
    split at h
    next rising =>
      have cut := Int.le_ediv_iff_mul_le (a := -k) (b := gap / 2) rising
      rw [Int.neg_mul, Int.mul_comm] at cut
      rcases covers_splitAt h with ⟨_, h⟩ | ⟨_, h⟩
      · exact (if_neg (by omega)).mpr (ihNo h)
      · exact (if_pos (by omega)).mpr (ihYes h)
    have cut := Int.le_ediv_iff_mul_le (a := k) (b := gap / 2) (c := -slope) (by omega)
    rw [Int.mul_neg, Int.mul_comm] at cut
    rcases covers_splitAt h with ⟨_, h⟩ | ⟨_, h⟩
    · exact (if_pos (by omega)).mpr (ihYes h)
    · exact (if_neg (by omega)).mpr (ihNo h)

/-- One run of `all` settles `first`, `first + 2`, `first + 4` and so on. -/
theorem holds_of_all {first N : Int} {cases : Cases} (passes : cases.all first 0 none)
    (large : first ≤ N) (same : (N - first) % 2 = 0) : cases.Holds N := by
  rw [show N = first + 2 * ((N - first) / 2) by omega]
  exact holds_of_covers ⟨0, none, passes, by omega, nofun⟩

end Cases

end Bunny
