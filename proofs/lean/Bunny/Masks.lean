import Bunny.Walks

/-!
# Sets of holes as bit masks

The kernel has fast arithmetic on `Nat`, so a set of holes is a number, and arcs that shift by
the same amount move the whole set in one operation. The innermost loops use `rec`, which the
kernel runs faster than pattern matching.
-/

namespace Bunny

noncomputable section

/-- `next n`, with `n` evaluated first: the kernel is lazy, and would pile the work up.
`next` gets the term, whose value is now cached. A literal would be slower, because the cache
hashes only its low 64 bits, which most masks of a large board share. -/
def force {α : Type} (n : Nat) (next : Nat → α) : α :=
  (n.beq 0).rec (next n) (next 0)

@[simp] theorem force_eq {α : Type} (n : Nat) (next : Nat → α) : force n next = next n := by
  cases n <;> rfl

def bit (a : Nat) : Nat := Nat.shiftLeft 1 a

@[simp] theorem testBit_bit (a b : Nat) : (bit a).testBit b ↔ b = a := by
  show (1 <<< a).testBit b ↔ _
  simp [Nat.one_shiftLeft, Nat.testBit_two_pow, eq_comm]

def addHoles : List Nat → Nat → Nat
  | [], set => set
  | a :: holes, set => force (set.lor (bit a)) (addHoles holes)

@[simp] theorem testBit_addHoles (holes : List Nat) (set b : Nat) :
    (addHoles holes set).testBit b ↔ set.testBit b ∨ b ∈ holes := by
  induction holes generalizing set <;> simp [addHoles, or_assoc, *]

def minus (set other : Nat) : Nat := set.xor (set.land other)

@[simp] theorem testBit_minus (set other a : Nat) :
    (minus set other).testBit a ↔ set.testBit a ∧ ¬ other.testBit a := by
  cases h : set.testBit a <;> simp [minus, h]

/-- The arcs from each hole `a` of `sources` to `a + up - down`. -/
structure Bundle where
  sources : Nat
  up : Nat
  down : Nat

def Bundle.Has (bundle : Bundle) (a b : Nat) : Prop :=
  bundle.sources.testBit a ∧ a + bundle.up = b + bundle.down

/-- Gather each run of arcs that shift alike. Any order of arcs is right; sorted is fast. -/
def gather : List (Nat × Nat) → (sources up down : Nat) → List Bundle
  | [], sources, up, down => [⟨sources, up, down⟩]
  | (a, b) :: arcs, sources, up, down =>
    bif (a.add up).beq (b.add down) then force (sources.lor (bit a)) (gather arcs · up down)
    else ⟨sources, up, down⟩ :: gather arcs (bit a) (b.sub a) (a.sub b)

theorem gather_has (arcs : List (Nat × Nat)) (sources up down a b : Nat) :
    (∃ bundle ∈ gather arcs sources up down, bundle.Has a b) ↔
      Bundle.Has ⟨sources, up, down⟩ a b ∨ (a, b) ∈ arcs := by
  induction arcs generalizing sources up down with
  | nil => simp [gather]
  | cons arc arcs ih =>
    simp only [gather, cond_eq_ite, Nat.beq_eq, Nat.add_eq, Nat.sub_eq, force_eq]
    rw [List.mem_cons, ← or_assoc]
    split
    · rw [ih]
      refine or_congr_left ?_
      cases h : sources.testBit a <;> simp [Bundle.Has, Prod.ext_iff, h] <;> omega
    · simp only [List.mem_cons, exists_eq_or_imp, ih, or_assoc]
      refine or_congr_right (or_congr_left ?_)
      simp only [Bundle.Has, testBit_bit, Prod.ext_iff]
      omega

/-- The holes that the bundles lead to from `set`, added to `found`. -/
def follow (set : Nat) (bundles : List Bundle) : (found : Nat) → Nat :=
  bundles.rec id fun bundle _ rest found =>
    force (found.lor (((set.land bundle.sources).shiftLeft bundle.up).shiftRight bundle.down)) rest

theorem follow_cons (set found : Nat) (bundle : Bundle) (bundles : List Bundle) :
    follow set (bundle :: bundles) found =
      follow set bundles (found ||| ((set &&& bundle.sources) <<< bundle.up) >>> bundle.down) :=
  force_eq ..

theorem testBit_follow (set : Nat) (bundles : List Bundle) (found b : Nat) :
    (follow set bundles found).testBit b ↔
      found.testBit b ∨ ∃ bundle ∈ bundles, ∃ a, set.testBit a ∧ bundle.Has a b := by
  induction bundles generalizing found with
  | nil => simp [follow]
  | cons bundle bundles ih =>
    have shifted : (((set &&& bundle.sources) <<< bundle.up) >>> bundle.down).testBit b ↔
        ∃ a, set.testBit a ∧ bundle.Has a b := by
      simp only [Nat.testBit_shiftRight, Nat.testBit_shiftLeft, Nat.testBit_and,
        Bool.and_eq_true, decide_eq_true_eq]
      constructor
      · exact fun ⟨_, inSet, isSource⟩ => ⟨_, inSet, isSource, by omega⟩
      · rintro ⟨a, inSet, isSource, _⟩
        rw [show bundle.down + b - bundle.up = a by omega]
        exact ⟨by omega, inSet, isSource⟩
    simp only [follow_cons, ih, List.mem_cons, exists_eq_or_imp, ← shifted, ← or_assoc,
      ← Bool.or_eq_true, ← Nat.testBit_or]

/-- Where the bunnies in `set` may be after one step. -/
def stepMask (arcs : List (Nat × Nat)) (mayStay : Bool) (set : Nat) : Nat :=
  follow set (gather arcs 0 0 0) (bif mayStay then set else minus set (addHoles (arcs.map (·.1)) 0))

theorem testBit_stepMask {arcs : List (Nat × Nat)} (start : List Nat) {mayStay : Bool}
    {set b : Nat} : (stepMask arcs mayStay set).testBit b ↔
      ∃ a, set.testBit a ∧ (Game.ofArcs arcs start mayStay).Step a b := by
  have arc a : (a, b) ∈ arcs ↔ ∃ bundle ∈ gather arcs 0 0 0, bundle.Has a b := by
    rw [gather_has]
    simp [Bundle.Has]
  have stays : (bif mayStay then set else minus set (addHoles (arcs.map (·.1)) 0)).testBit b ↔
      set.testBit b ∧ (mayStay ∨ ∀ c, (b, c) ∉ arcs) := by
    cases mayStay <;> simp [-Bool.not_eq_true]
  rw [stepMask, testBit_follow, stays]
  constructor
  · rintro (⟨inSet, may⟩ | ⟨bundle, listed, a, inSet, has⟩)
    · exact ⟨b, inSet, .inr ⟨rfl, may⟩⟩
    · exact ⟨a, inSet, .inl ((arc a).2 ⟨bundle, listed, has⟩)⟩
  · rintro ⟨a, inSet, edge | ⟨rfl, may⟩⟩
    · obtain ⟨bundle, listed, has⟩ := (arc a).1 edge
      exact .inr ⟨bundle, listed, a, inSet, has⟩
    · exact .inl ⟨inSet, may⟩

/-- The first `n` items of `repeating first cycle`, without the cost of looking each one up. -/
def unroll {α : Type} [Inhabited α] (cycle : List α) : (n : Nat) → (first : List α) → List α
  | 0, _ => []
  | n + 1, a :: first => a :: unroll cycle n first
  | n + 1, [] => cycle.headD default :: unroll cycle n cycle.tail

theorem unroll_eq {α : Type} [Inhabited α] (cycle : List α) (n : Nat) (first : List α) :
    unroll cycle n first = (List.range n).map (repeating first cycle) := by
  induction n generalizing first with
  | zero => rfl
  | succ n ih =>
    rw [List.range_succ_eq_map]
    match first, cycle with
    | _ :: _, _ => simp [unroll, ih, repeating_cons_zero, repeating_cons_succ]
    | [], [] => simp [unroll, ih, repeating]
    | [], a :: rest =>
      rw [← repeating_unroll]
      simp [unroll, ih, repeating_cons_zero, repeating_cons_succ]

end

end Bunny
