import Bunny.Checker.Duel.Goals

/-!
# The hunter's plans

What holds of each stage alone bounds the whole plan. Uniform guessing is a stage of one round.
-/

namespace Bunny.Checker

variable {game : Variant Nat} (board : Board game) {k : Nat} {first later : Stage}
  {walk : Nat → Nat}

/-- A walk that may begin in any state. -/
def Board.Roams (walk : Nat → Nat) : Prop :=
  ∀ t, walk t < board.size ∧ game.Move (walk t) (walk (t + 1))

theorem Board.roams_of_legal (legal : game.Legal walk) : board.Roams walk := by
  refine fun t => ⟨?_, legal.2 t⟩
  induction t with
  | zero => exact board.start_lt legal.1
  | succ t ih => exact board.move_lt ih (legal.2 t)

theorem Board.Roams.shift {board : Board game} (roams : board.Roams walk) (rounds : Nat) :
    board.Roams fun s => walk (rounds + s) :=
  fun t => roams (rounds + t)

/-- The chance that the walk outlasts the stage. -/
noncomputable def outlasts (game : Variant Nat) (stage : Stage) (walk : Nat → Nat) : Rat :=
  stage.mix.chance (game.Free · walk stage.rounds)

/-- How many rounds of the stage are played, on average. -/
noncomputable def lasts (game : Variant Nat) (stage : Stage) (walk : Nat → Nat) : Rat :=
  sumOf (List.range stage.rounds) fun t => stage.mix.chance (game.Free · walk t)

theorem chanceFree_early {t : Nat} (early : t ≤ first.rounds) :
    game.chanceFree first later walk t = first.mix.chance (game.Free · walk t) := by
  rw [Variant.chanceFree, if_pos early]

theorem chanceFree_late (valid : later.mix.Of (game.Playable k)) (t : Nat) :
    game.chanceFree first later walk (first.rounds + t) =
      outlasts game first walk *
        game.chanceFree later later (fun s => walk (first.rounds + s)) t := by
  cases t with
  | zero =>
    rw [Nat.add_zero, chanceFree_early (Nat.le_refl _), chanceFree_early (Nat.zero_le _),
      chance_certain (event := (game.Free · _ 0)) valid fun _ => nofun, Rat.mul_one]
    rfl
  | succ t =>
    rw [Variant.chanceFree, if_neg (by omega), Nat.add_sub_cancel_left]
    rfl

/-- If the later stages add at most `rest` to the mean, this bounds the whole mean. -/
theorem mean_le_of_rest {rest : Rat} {terms : Nat} (validFirst : first.mix.Of (game.Playable k))
    (validLater : later.mix.Of (game.Playable k)) (nonneg : 0 ≤ rest)
    (bounded : ∀ fewer, fewer < terms →
      meanUpTo fewer (game.chanceFree later later fun s => walk (first.rounds + s)) ≤ rest) :
    meanUpTo terms (game.chanceFree first later walk) ≤
      lasts game first walk + outlasts game first walk * rest := by
  have chance : 0 ≤ outlasts game first walk := chance_nonneg validFirst
  have early (n : Nat) (le : n ≤ first.rounds) :
      sumOf (List.range n) (game.chanceFree first later walk) =
        sumOf (List.range n) fun t => first.mix.chance (game.Free · walk t) :=
    sumOf_congr fun t listed => chanceFree_early (by grind)
  rcases Nat.le_total terms first.rounds with le | le
  · obtain ⟨more, same⟩ := Nat.exists_eq_add_of_le le
    rw [meanUpTo_eq, early _ le, lasts, same, List.range_add, sumOf_append]
    have := Rat.mul_nonneg chance nonneg
    have := sumOf_nonneg (items := (List.range more).map (terms + ·))
      fun t _ => chance_nonneg (event := (game.Free · walk t)) validFirst
    grind
  · obtain ⟨more, rfl⟩ := Nat.exists_eq_add_of_le le
    rw [meanUpTo_eq, List.range_add, sumOf_append, early _ (Nat.le_refl _), sumOf_map]
    simp only [chanceFree_late validLater, ← mul_sumOf]
    exact Rat.add_le_add_left.2
      (Rat.mul_le_mul_of_nonneg_left (bounded more (by have := first.positive; omega)) chance)

theorem mean_le {rest : Rat} (validFirst : first.mix.Of (game.Playable k))
    (validLater : later.mix.Of (game.Playable k)) (nonneg : 0 ≤ rest)
    (steady : ∀ walk, board.Roams walk →
      lasts game later walk + outlasts game later walk * rest ≤ rest)
    (roams : board.Roams walk) (terms : Nat) :
    meanUpTo terms (game.chanceFree first later walk) ≤
      lasts game first walk + outlasts game first walk * rest := by
  have repeated (terms : Nat) :
      ∀ walk, board.Roams walk → meanUpTo terms (game.chanceFree later later walk) ≤ rest := by
    induction terms using Nat.strongRecOn with
    | _ terms ih =>
      exact fun walk roams => Rat.le_trans (mean_le_of_rest validLater validLater nonneg
        fun fewer lt => ih fewer lt _ (roams.shift _)) (steady walk roams)
  exact mean_le_of_rest validFirst validLater nonneg fun _ _ => repeated _ _ (roams.shift _)

/-- If each later stage leaves at most the `share`, then `n` of them leave at most its power. -/
theorem chanceFree_le {share : Rat} {n t : Nat} (validFirst : first.mix.Of (game.Playable k))
    (validLater : later.mix.Of (game.Playable k))
    (steady : ∀ walk, board.Roams walk → outlasts game later walk ≤ share)
    (roams : board.Roams walk) (long : first.rounds + n * later.rounds ≤ t) {firstShare : Rat}
    (begins : outlasts game first walk ≤ firstShare) :
    game.chanceFree first later walk t ≤ firstShare * share ^ n := by
  have nonneg : 0 ≤ share := Rat.le_trans (chance_nonneg validLater) (steady walk roams)
  have product {a b c d : Rat} (_ : 0 ≤ a) (_ : a ≤ b) (_ : c ≤ d) (_ : 0 ≤ d) : a * c ≤ b * d :=
    Rat.le_trans (Rat.mul_le_mul_of_nonneg_left ‹c ≤ d› ‹0 ≤ a›)
      (Rat.mul_le_mul_of_nonneg_right ‹a ≤ b› ‹0 ≤ d›)
  have repeated (t : Nat) : ∀ n walk, board.Roams walk → n * later.rounds ≤ t →
      game.chanceFree later later walk t ≤ share ^ n := by
    induction t using Nat.strongRecOn with
    | _ t ih =>
      intro n walk roams long
      have := later.positive
      by_cases early : t < later.rounds
      · obtain rfl : n = 0 := by cases n <;> grind
        rw [chanceFree_early (by omega), Rat.pow_zero]
        exact chance_le_one validLater
      obtain ⟨more, rfl⟩ := Nat.exists_eq_add_of_le (Nat.not_lt.1 early)
      rw [chanceFree_late validLater]
      cases n with
      | zero =>
        simpa [outlasts] using product (chance_nonneg validLater) (chance_le_one validLater)
          (ih more (by omega) 0 _ (roams.shift later.rounds) (by omega)) (Rat.pow_nonneg nonneg)
      | succ n =>
        rw [Rat.pow_succ, Rat.mul_comm _ share]
        exact product (chance_nonneg validLater) (steady walk roams)
          (ih more (by omega) n _ (roams.shift _) (by grind)) (Rat.pow_nonneg nonneg)
  obtain ⟨more, rfl⟩ := Nat.exists_eq_add_of_le (show first.rounds ≤ t by omega)
  rw [chanceFree_late validLater]
  exact product (chance_nonneg validFirst) begins (repeated more n _ (roams.shift _) (by omega))
    (Rat.pow_nonneg nonneg)

/-! ## Guessing -/

/-- So many holes in a row, from the hole `i` on and round the end. -/
def window (holes width i : Nat) : List Nat :=
  (List.range width).map fun j => if i + j < holes then i + j else i + j - holes

/-- A window at random. It has each hole with the same chance as a uniform guess has. -/
def guessing (holes width : Nat) : Stage :=
  ⟨mixOf (List.range holes) (fun _ => 1) fun i _ => window holes width i, 1, Nat.one_pos⟩

theorem sumOf_one {α : Type} {items : List α} : sumOf items (fun _ => 1) = items.length := by
  induction items <;> simp [Rat.add_comm, *]

theorem guessing_valid :
    (guessing board.holes (min k board.holes)).mix.Of (game.Playable k) := by
  refine mixOf_valid (by simpa [sumOf_one, Rat.natCast_pos] using board.some_hole) fun i listed =>
    ⟨by decide, fun _ => by simp [window, Nat.min_le_left], fun _ hole inside => ?_⟩
  rw [board.isHole_iff]
  grind [window]

theorem lasts_guessing :
    lasts game (guessing board.holes (min k board.holes)) walk = 1 := by
  rw [← chance_certain (event := (game.Free · walk 0)) (guessing_valid (k := k) board)
    fun _ => nofun]
  exact Rat.add_zero _

theorem windows_with {holes width hole : Nat} (narrow : width ≤ holes) (real : hole < holes) :
    width ≤ ((List.range holes).filter (hole ∈ window holes width ·)).length := by
  let opening (j : Nat) := if j ≤ hole then hole - j else hole + holes - j
  have once : ((List.range width).map opening).Nodup :=
    List.pairwise_map.2 (List.nodup_range.imp_of_mem (by grind))
  refine Nat.le_trans (by simp)
    (length_le_of_subset once (List.forall_mem_map.2 fun j listed => ?_))
  simp only [window, List.mem_filter, List.mem_map, decide_eq_true_eq]
  exact ⟨by grind, j, listed, by grind⟩

theorem outlasts_guessing (housed : board.Housed) {width : Nat} (narrow : width ≤ board.holes)
    (roams : board.Roams walk) :
    outlasts game (guessing board.holes width) walk ≤ (board.holes - width) / board.holes := by
  obtain ⟨real, inside⟩ := housed.holeAt_spec (roams 0).1
  have missed (items : List Nat) :
      sumOf items (fun i => 1 * ind (game.Free (fun _ => window board.holes width i) walk 1)) =
        items.length -
          (items.filter (holeAt game (walk 0) ∈ window board.holes width ·)).length := by
    simp only [Variant.Free, Nat.lt_one_iff, forall_eq, inside]
    induction items with
    | nil => simp; grind
    | cons i items ih =>
      rw [sumOf_cons, ih]
      by_cases met : holeAt game (walk 0) ∈ window board.holes width i <;> simp [met, ind] <;> grind
  have := Rat.natCast_le_natCast.2 (windows_with narrow real)
  rw [outlasts, guessing, chance_mixOf, missed, sumOf_one, List.length_range]
  exact div_le_div (by grind) (Rat.natCast_pos.2 board.some_hole)

end Bunny.Checker
