import Bunny.Checker.Duel.Goals

/-!
# One patch

The bunny hops at random between the nodes of a pattern. A patch is a copy of the pattern on the
board. The pattern's layers show how much of the bunny is left after so many checks of the patch.
-/

namespace Bunny.Checker.Patches

/-- Indices into a layer, each with a weight. -/
abbrev Blend := List (Nat × Nat)

structure Entry where
  vector : Array Nat := #[]
  blends : Array Blend := #[]

structure Pattern where
  hops : Array (Array Nat)
  layers : Array (Array Entry)
  lefts : Array Nat

namespace Pattern
variable (pattern : Pattern)

def nodes : List Nat := List.range pattern.hops.size

def hop (u v : Nat) : Nat := (pattern.hops.getD u #[]).getD v 0

/-- The sum of each row of hops. -/
def outflow : Nat := total pattern.nodes (pattern.hop 0)

def left (j : Nat) : Nat := pattern.lefts.getD j 0

def entries (j : Nat) : Nat := (pattern.layers.getD j #[]).size

def entry (j i : Nat) : Entry := (pattern.layers.getD j #[]).getD i {}

/-- The weight of the node `u` in the entry `i` of the layer `j`. -/
def weight (j i u : Nat) : Nat := (pattern.entry j i).vector.getD u 0

def blend (j i place : Nat) : Blend := (pattern.entry j i).blends.getD place []

/-- The test holds of each layer `j` and each entry `i` of it. -/
abbrev Each (test : (j i : Nat) → Prop) : Prop :=
  ∀ j ∈ List.range pattern.layers.size, ∀ i ∈ List.range (pattern.entries j), test j i

def IsBlend (j : Nat) (blend : Blend) : Prop :=
  0 < total blend (·.2) ∧ ∀ item ∈ blend, item.1 < pattern.entries j
deriving Decidable

def WellFormed (j i : Nat) : Prop :=
  (pattern.entry j i).vector.size = pattern.hops.size ∧
    (pattern.entry j i).blends.size =
      (if j + 1 < pattern.layers.size then pattern.hops.size + 1 else 1) ∧
    pattern.IsBlend j (pattern.blend j i 0) ∧
    (j + 1 < pattern.layers.size → ∀ u ∈ pattern.nodes,
      pattern.IsBlend (j + 1) (pattern.blend j i (u + 1)))
deriving Decidable

def Stochastic : Prop :=
  0 < pattern.outflow ∧ ∀ u ∈ pattern.nodes,
    (pattern.hops.getD u #[]).size = pattern.hops.size ∧
      total pattern.nodes (pattern.hop u) = pattern.outflow
deriving Decidable

def Shaped : Prop :=
  pattern.Stochastic ∧ pattern.lefts.size = pattern.layers.size ∧ 0 < pattern.entries 0 ∧
    (∀ j ∈ List.range pattern.lefts.size, pattern.left (j + 1) ≤ pattern.left j) ∧
    pattern.Each pattern.WellFormed
deriving Decidable

def Leaves : Prop :=
  pattern.Each fun j i => pattern.left j ≤ total pattern.nodes (pattern.weight j i)
deriving Decidable

/-- At no node does the blend of the layer `j` weigh more than the weights do after one hop. -/
def Below (j : Nat) (blend : Blend) (weights : Nat → Nat) : Prop :=
  ∀ v ∈ pattern.nodes,
    pattern.outflow * total blend (fun item => item.2 * pattern.weight j item.1 v) ≤
      total blend (·.2) * total pattern.nodes fun u => weights u * pattern.hop u v
deriving Decidable

def ClosedAt (j i : Nat) : Prop :=
  pattern.Below j (pattern.blend j i 0) (pattern.weight j i) ∧
    (j + 1 < pattern.layers.size → ∀ checked ∈ pattern.nodes,
      pattern.Below (j + 1) (pattern.blend j i (checked + 1))
        fun u => if u = checked then 0 else pattern.weight j i u)
deriving Decidable

def chance (u v : Nat) : Rat := pattern.hop u v / pattern.outflow

variable {pattern}

theorem Stochastic.chance_nonneg (h : pattern.Stochastic) (u v : Nat) : 0 ≤ pattern.chance u v :=
  div_nonneg Rat.natCast_nonneg (Rat.natCast_pos.2 h.1)

theorem Stochastic.sum_chance (h : pattern.Stochastic) {u : Nat} (real : u ∈ pattern.nodes) :
    sumOf pattern.nodes (pattern.chance u) = 1 := by
  have := Rat.natCast_pos.2 h.1
  unfold chance
  rw [← sumOf_div, ← cast_total, (h.2 u real).2]
  grind

/-- What each vector of the layer is worth at least, the weights are worth one hop earlier. -/
theorem Below.worth {j : Nat} {blend : Blend} {weights : Nat → Nat} {value : Nat → Rat}
    {least : Rat}
    (below : pattern.Below j blend weights) (stochastic : pattern.Stochastic)
    (isBlend : pattern.IsBlend j blend) (nonneg : ∀ v, 0 ≤ value v)
    (each : ∀ i, i < pattern.entries j →
      least ≤ sumOf pattern.nodes fun v => pattern.weight j i v * value v) :
    least ≤ sumOf pattern.nodes fun u =>
      weights u * sumOf pattern.nodes fun v => pattern.chance u v * value v := by
  have outflow := Rat.natCast_pos.2 stochastic.1
  refine Rat.le_of_mul_le_mul_left ?_ (Rat.natCast_pos.2 isBlend.1)
  refine Rat.le_trans (b := sumOf blend fun item =>
    item.2 * sumOf pattern.nodes fun v => pattern.weight j item.1 v * value v) ?_ ?_
  · rw [cast_total, sumOf_mul]
    exact sumOf_le fun item listed =>
      Rat.mul_le_mul_of_nonneg_left (each _ (isBlend.2 item listed)) Rat.natCast_nonneg
  simp only [mul_sumOf]
  rw [sumOf_comm, sumOf_comm (items := pattern.nodes) (others := pattern.nodes)]
  refine sumOf_le fun v real => ?_
  have := Rat.natCast_le_natCast.2 (below v real)
  rw [Rat.natCast_mul, Rat.natCast_mul] at this
  generalize (total blend (·.2) : Rat) = whole at this ⊢
  have := div_le_div (Rat.mul_le_mul_of_nonneg_right this (nonneg v)) outflow
  simp only [cast_total, mul_sumOf, sumOf_mul, sumOf_div, Rat.natCast_mul] at this
  exact Rat.le_trans (sumOf_le fun _ _ => le_of_eq (by grind))
    (Rat.le_trans this (sumOf_le fun _ _ => by unfold chance; grind))

end Pattern

structure Patch where
  pattern : Pattern
  even : Array Nat
  odd : Array Nat

namespace Patch
variable {game : Variant Nat} (board : Board game) (patch : Patch) (checks : Sequence Nat)

def state (t u : Nat) : Nat := (if t % 2 = 0 then patch.even else patch.odd).getD u 0

theorem state_mod (t : Nat) : patch.state (t % 2) = patch.state t := by
  funext u
  simp [state]

def start (u : Nat) : Nat := patch.pattern.weight 0 0 u

def Shaped : Prop :=
  patch.even.size = patch.pattern.hops.size ∧ patch.odd.size = patch.pattern.hops.size ∧
    ∀ t ∈ [0, 1], ∀ u ∈ patch.pattern.nodes, patch.state t u < board.size
deriving Decidable

def Hops (t u : Nat) : Prop := ∀ v ∈ patch.pattern.nodes,
  0 < patch.pattern.hop u v → patch.state (t + 1) v ∈ board.moves (patch.state t u)
deriving Decidable

def Legal : Prop := ∀ u ∈ patch.pattern.nodes,
  (0 < patch.start u → board.isStart (patch.state 0 u)) ∧
    patch.Hops board 0 u ∧ patch.Hops board 1 u
deriving Decidable

/-- The ways to make so many hops from the node `u` at time `t`, each with its chance. -/
def paths : (hops t u : Nat) → Mix (Nat → Nat)
  | 0, t, u => [(1, fun _ => patch.state t u)]
  | hops + 1, t, u => patch.pattern.nodes.flatMap fun v => (paths hops (t + 1) v).map fun path =>
    (patch.pattern.chance u v * path.1, fun s => if s = t then patch.state t u else path.2 s)

/-- The chance to outlast so many rounds from the node `u` at time `t`. -/
noncomputable def alive (game : Variant Nat) (patch : Patch) (checks : Sequence Nat) :
    (rounds t u : Nat) → Rat
  | 0, _, _ => 1
  | rounds + 1, t, u => ind (¬ game.In (patch.state t u) (checks t)) *
    sumOf patch.pattern.nodes fun v =>
      patch.pattern.chance u v * alive game patch checks rounds (t + 1) v

def touched (game : Variant Nat) (patch : Patch) (checks : Sequence Nat) (t : Nat) : List Nat :=
  patch.pattern.nodes.filter fun u => holeAt game (patch.state t u) ∈ checks t

def touches (game : Variant Nat) (patch : Patch) (checks : Sequence Nat) : (rounds t : Nat) → Nat
  | 0, _ => 0
  | rounds + 1, t => (touched game patch checks t).length + touches game patch checks rounds (t + 1)

variable {board patch checks}

theorem Legal.move (legal : patch.Legal board) {u v : Nat} (t : Nat)
    (source : u ∈ patch.pattern.nodes)
    (target : v ∈ patch.pattern.nodes) (possible : patch.pattern.chance u v ≠ 0) :
    game.Move (patch.state t u) (patch.state (t + 1) v) := by
  have positive : 0 < patch.pattern.hop u v :=
    Nat.pos_of_ne_zero fun zero => possible (by simp [Pattern.chance, zero, Rat.div_def])
  have even := (legal u source).2.1 v target positive
  have odd := (legal u source).2.2 v target positive
  rw [← board.mem_moves]
  unfold state at *
  grind

theorem paths_legal (stochastic : patch.pattern.Stochastic) (legal : patch.Legal board)
    {hops t u : Nat} (real : u ∈ patch.pattern.nodes) : ∀ path ∈ patch.paths hops t u,
      0 ≤ path.1 ∧ path.2 t = patch.state t u ∧
        (path.1 ≠ 0 → ∀ s, t ≤ s → s < t + hops → game.Move (path.2 s) (path.2 (s + 1))) := by
  induction hops generalizing t u with
  | zero => exact List.forall_mem_singleton.2 ⟨by show (0 : Rat) ≤ 1; decide, rfl, by omega⟩
  | succ hops ih =>
    refine List.forall_mem_flatMap.2 fun v target => List.forall_mem_map.2 fun path listed => ?_
    obtain ⟨nonneg, begins, moves⟩ := ih target path listed
    refine ⟨Rat.mul_nonneg (stochastic.chance_nonneg u v) nonneg, if_pos rfl,
      fun possible s late early => ?_⟩
    by_cases first : s = t
    · simpa [first, begins] using legal.move t real target fun zero => possible (by simp [zero])
    · simpa [first, show s + 1 ≠ t by omega] using
        moves (fun zero => possible (by simp [zero])) s (by omega) (by omega)

theorem sum_paths (stochastic : patch.pattern.Stochastic) {hops rounds t u : Nat}
    (real : u ∈ patch.pattern.nodes) (few : rounds ≤ hops) :
    sumOf (patch.paths hops t u) (fun path =>
      path.1 * ind (∀ s, t ≤ s → s < t + rounds → ¬ game.In (path.2 s) (checks s))) =
    patch.alive game checks rounds t u := by
  have none (t : Nat) (path : Nat → Nat) :
      ind (∀ s, t ≤ s → s < t + 0 → ¬ game.In (path s) (checks s)) = 1 := ind_pos (by omega)
  induction hops generalizing rounds t u with
  | zero =>
    obtain rfl : rounds = 0 := by omega
    simp only [paths, sumOf_cons, sumOf_nil, none, alive]
    grind
  | succ hops ih =>
    simp only [paths, sumOf_flatMap, sumOf_map]
    cases rounds with
    | zero =>
      rw [alive, ← stochastic.sum_chance real]
      refine sumOf_congr fun v target => ?_
      have whole := ih (t := t + 1) target (Nat.zero_le _)
      simp only [none, Rat.mul_one, alive] at whole ⊢
      rw [← mul_sumOf, whole, Rat.mul_one]
    | succ rounds =>
      rw [alive, mul_sumOf]
      refine sumOf_congr fun v target => ?_
      rw [← ih target (by omega), mul_sumOf, mul_sumOf]
      refine sumOf_congr fun path _ => ?_
      by_cases met : game.In (patch.state t u) (checks t)
      · rw [ind_neg fun free => free t (by omega) (by omega) (by simpa using met), ind_neg (· met)]
        grind
      · rw [ind_pos met, Rat.one_mul, Rat.mul_assoc]
        congr 3
        exact propext (forall_congr' fun s => by grind)

theorem alive_nonneg (stochastic : patch.pattern.Stochastic) (rounds t u : Nat) :
    0 ≤ patch.alive game checks rounds t u := by
  induction rounds generalizing t u with
  | zero => show (0 : Rat) ≤ 1; decide
  | succ rounds ih =>
    exact Rat.mul_nonneg (by grind [ind])
      (sumOf_nonneg fun v _ => Rat.mul_nonneg (stochastic.chance_nonneg u v) (ih ..))

theorem Shaped.inside (shaped : patch.Shaped board) (t : Nat) {u : Nat}
    (real : u ∈ patch.pattern.nodes) : patch.state t u < board.size :=
  patch.state_mod t ▸ shaped.2.2 (t % 2) (by simp; omega) u real

/-- Of a vector of the layer `j`, `r` touches leave what the layer `j + r` promises. -/
theorem left_le_alive (housed : board.Housed) (placed : patch.Shaped board)
    (shaped : patch.pattern.Shaped) (leaves : patch.pattern.Leaves)
    (closed : patch.pattern.Each patch.pattern.ClosedAt)
    (single : ∀ t, (patch.touched game checks t).length ≤ 1) (rounds t j i : Nat)
    (listed : i < patch.pattern.entries j) :
    patch.pattern.left (j + patch.touches game checks rounds t) ≤
      sumOf patch.pattern.nodes fun u =>
        patch.pattern.weight j i u * patch.alive game checks rounds t u := by
  obtain ⟨stochastic, sizes, _, _, formed⟩ := shaped
  have layer {j i : Nat} (listed : i < patch.pattern.entries j) :
      j ∈ List.range patch.pattern.layers.size :=
    List.mem_range.2 (Nat.lt_of_not_le fun past => by
      simp [Pattern.entries, Array.getElem?_eq_none past] at listed)
  induction rounds generalizing t j i with
  | zero =>
    simpa [alive, touches, cast_total] using
      Rat.natCast_le_natCast.2 (leaves j (layer listed) i (List.mem_range.2 listed))
  | succ rounds ih =>
    obtain ⟨_, _, stays, goes⟩ := formed j (layer listed) i (List.mem_range.2 listed)
    obtain ⟨unchecked, checked⟩ := closed j (layer listed) i (List.mem_range.2 listed)
    have nonneg := alive_nonneg (game := game) (checks := checks) stochastic
    have met (u : Nat) (real : u ∈ patch.pattern.nodes) :
        game.In (patch.state t u) (checks t) ↔ u ∈ patch.touched game checks t := by
      simp [touched, real, (housed.holeAt_spec (placed.inside t real)).2]
    have single := single t
    rw [touches]
    match same : patch.touched game checks t with
    | [] =>
      rw [List.length_nil, Nat.zero_add]
      refine Rat.le_trans (unchecked.worth stochastic stays (nonneg rounds (t + 1)) (ih _ _))
        (sumOf_le fun u real => ?_)
      rw [alive, ind_pos (by simp [met u real, same]), Rat.one_mul]
      exact Rat.le_refl
    | [node] =>
      rw [List.length_singleton, ← Nat.add_assoc]
      by_cases more : j + 1 < patch.pattern.layers.size
      · have real : node ∈ patch.pattern.nodes :=
          (List.mem_filter.1 (show node ∈ patch.touched game checks t by simp [same])).1
        refine Rat.le_trans ((checked more node real).worth stochastic (goes more node real)
          (nonneg rounds (t + 1)) (ih _ _)) (sumOf_le fun u real => ?_)
        rw [alive, met u real, same]
        by_cases hit : u = node <;> simp [hit, ind]
      · rw [Pattern.left, Array.getD, dif_neg (by omega)]
        exact sumOf_nonneg fun u _ => Rat.mul_nonneg Rat.natCast_nonneg (nonneg ..)
    | _ :: _ :: _ => simp [same] at single

end Patch

end Bunny.Checker.Patches
