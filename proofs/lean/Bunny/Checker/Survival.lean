import Bunny.Checker.Board

/-!
# Lower bounds, and three short rules

Every rule for a bound shows `Bound`. Here are `refuge`, `visits` and `hideouts`.
-/

namespace Bunny.Checker

variable {game : Variant Nat} (board : Board game) {k n : Nat} {rounds : Rounds} {evidence : Json}

/-- Whatever the hunter does with `k` checks a round, some bunny is free after `n` rounds. -/
def Survives (game : Variant Nat) (k n : Nat) : Prop :=
  ∀ checks, game.Allows k checks n → ∃ b, game.Reachable checks n b

/-- With `k` checks a round, no sequence wins in fewer than these rounds. -/
def Bound (game : Variant Nat) (k : Nat) (rounds : Rounds) : Prop :=
  ∀ n, Fewer n rounds → Survives game k n

include board in
theorem Survives.not_winnable (survives : Survives game k n) : ¬ game.Winnable k n :=
  fun ⟨checks, allowed, catches⟩ =>
    (survives checks allowed).elim ((Variant.catchesWithin_iff_empty board.few).1 catches)

include board in
theorem survives_no_checks (noTraps : game.deadEndsCatch = false) : Survives game 0 n := by
  intro checks allowed
  have idle (t : Nat) (lt : t < n) : checks t = [] := by simpa using (allowed.1 t lt).1
  clear allowed
  induction n with
  | zero => exact board.some_start
  | succ n ih =>
    obtain ⟨a, there⟩ := ih fun t _ => idle t (by omega)
    obtain ⟨b, step⟩ := Variant.exists_step board.few (checks n) a
    refine ⟨b, ⟨a, there, ?_, step⟩, fun ⟨s, _, _, checked⟩ => ?_⟩
    · simp [Variant.found_iff_in noTraps, Variant.In, idle]
    · simp [Variant.In, idle s (by omega)] at checked

include board in
theorem bound_of_one_round (short : rounds.any (· ≤ 1)) : Bound game k rounds := by
  obtain ⟨rounds, rfl, short⟩ := (Option.any_eq_true ..).1 short
  intro n (fewer : n < rounds) _ _
  obtain rfl : n = 0 := by have := of_decide_eq_true short; omega
  exact board.some_start

/-- Where a bunny can get in spite of checks, it can get if there are none. -/
theorem reachable_without_checks {checks other : Sequence Nat} {b : Nat}
    (idle : ∀ t, t < n → checks t = []) (there : game.Reachable other n b) :
    game.Reachable checks n b := by
  induction n generalizing b with
  | zero => exact there
  | succ n ih =>
    obtain ⟨⟨a, before, free, step⟩, _⟩ := there
    refine ⟨⟨a, ih (fun t _ => idle t (by omega)) before, ?_, step.1, ?_⟩,
      fun ⟨s, _, _, checked⟩ => ?_⟩
    · simpa [Variant.Found, Variant.In, idle] using (not_or.1 free).2
    · simp [Variant.Near, idle]
    · simp [Variant.In, idle s (by omega)] at checked

/-- A further hunter can follow the last one about. If there is none, all can stand in one hole. -/
theorem Survives.fewer_checks (board : Board game) {fewer : Nat} (survives : Survives game k n)
    (le : fewer ≤ k) : Survives game fewer n := by
  cases fewer with
  | zero =>
    cases k with
    | zero => exact survives
    | succ k =>
      intro checks allowed
      obtain ⟨b, there⟩ := survives (fun _ => [0])
        ⟨fun _ _ => by simp [board.isHole_iff, board.some_hole],
          fun _ => ⟨fun _ _ => 0, by simp [eq_comm], fun _ _ _ => .inl rfl⟩⟩
      exact ⟨b, reachable_without_checks (fun t lt => by simpa using (allowed.1 t lt).1) there⟩
  | succ last =>
    refine fun checks ⟨narrow, walkable⟩ => survives checks
      ⟨fun t lt => ⟨Nat.le_trans (narrow t lt).1 le, (narrow t lt).2⟩, fun walks => ?_⟩
    obtain ⟨hunter, placed, steps⟩ := walkable walks
    refine ⟨fun j => hunter ⟨min j last, by omega⟩, fun t lt hole => ?_, fun t lt _ => steps t lt _⟩
    refine (placed t lt hole).trans ⟨fun ⟨j, there⟩ => ⟨⟨j, by omega⟩, ?_⟩, fun ⟨_, h⟩ => ⟨_, h⟩⟩
    simpa [Nat.min_eq_left (Nat.le_of_lt_succ j.2)] using there

theorem reachable_succ (plain : game.Plain) {checks : Sequence Nat} {t b : Nat} :
    game.Reachable checks (t + 1) b ↔
      ∃ a, game.Reachable checks t a ∧ a ∉ checks t ∧ game.Move a b := by
  simp [Variant.Reachable, Variant.not_poisoned plain.noPoison, Variant.in_iff_mem plain.visible,
    Variant.step_iff_move plain.calm, Variant.found_iff_in plain.noTraps]

/-- More than `k` different holes of the list pass the test. -/
def moreThan (k : Nat) (holes : List Nat) (test : Nat → Bool) : Bool :=
  k < (distinct (holes.filter test)).length

theorem exists_unchecked {holes round : List Nat} {test : Nat → Bool}
    (many : moreThan k holes test) (narrow : round.length ≤ k) :
    ∃ a ∈ holes, test a ∧ a ∉ round := by
  simpa [and_assoc] using exists_not_mem (nodup_distinct (holes.filter test))
    (Nat.lt_of_le_of_lt narrow (of_decide_eq_true many))

/-! ## Refuge -/

/-- The bunny always has more holes of the refuge to choose from than there are checks. -/
def checkRefuge (k : Nat) (evidence : Json) : Result Unit := do
  board.requirePlain
  requireFields evidence ["rule", "holes"]
  let refuge := setOf (← given (holes? board.size (evidence.get "holes")))
  require (moreThan k board.start (· ∈ refuge)) "refuge"
  require (refuge.toList.all fun a => moreThan k (board.moves a) (· ∈ refuge)) "refuge"

theorem checkRefuge_sound (accepted : checkRefuge board k evidence = .ok ()) :
    Bound game k rounds := by
  simp only [checkRefuge, bind_eq_ok, require_eq_ok, exists_unit, board.requirePlain_eq_ok,
    List.all_eq_true, Std.HashSet.mem_toList, mem_setOf] at accepted
  obtain ⟨⟨plain, _⟩, _, refuge, _, start, onward⟩ := accepted
  intro n _ checks allowed
  have choices (t : Nat) (le : t ≤ n) (round : List Nat) (narrow : round.length ≤ k) :
      ∃ b ∈ refuge, b ∉ round ∧ game.Reachable checks t b := by
    induction t generalizing round with
    | zero =>
      obtain ⟨b, listed, safe, unchecked⟩ := exists_unchecked start narrow
      exact ⟨b, by simpa using safe, unchecked, board.mem_start.1 listed⟩
    | succ t ih =>
      obtain ⟨a, safe, missed, there⟩ := ih (by omega) (checks t) (allowed.1 t le).1
      obtain ⟨b, move, safe, unchecked⟩ := exists_unchecked (onward a safe) narrow
      exact ⟨b, by simpa using safe, unchecked,
        (reachable_succ plain).2 ⟨a, there, missed, board.mem_moves.1 move⟩⟩
  exact (choices n (Nat.le_refl n) [] (Nat.zero_le k)).imp fun _ h => h.2.2

/-! ## Visits -/

def ceilDiv (a k : Nat) : Nat := (a + k - 1) / k

theorem mul_lt_of_lt_ceilDiv {a : Nat} (fewer : n < ceilDiv a k) : n * k < a := by
  have positive : 0 < k := Nat.pos_of_ne_zero fun zero => by simp [ceilDiv, zero] at fewer
  have := (Nat.le_div_iff_mul_le positive).1 fewer
  rw [Nat.succ_mul] at this
  omega

theorem length_flatMap_le {rounds : Nat → List Nat} (narrow : ∀ t, t < n → (rounds t).length ≤ k) :
    ((List.range n).flatMap rounds).length ≤ n * k := by
  induction n with
  | zero => simp
  | succ n ih =>
    have := ih fun t _ => narrow t (by omega)
    have := narrow n (by omega)
    simp only [List.range_succ, List.flatMap_append, List.flatMap_singleton, List.length_append,
      Nat.succ_mul]
    omega

/-- Fewer rounds than it takes to check all of the holes miss one of them. -/
theorem exists_missed {holes : List Nat} {rounds : Nat → List Nat} (once : holes.Nodup)
    (narrow : ∀ t, t < n → (rounds t).length ≤ k) (fewer : n < ceilDiv holes.length k) :
    ∃ a ∈ holes, ∀ t, t < n → a ∉ rounds t := by
  simpa using exists_not_mem once
    (Nat.lt_of_le_of_lt (length_flatMap_le narrow) (mul_lt_of_lt_ceilDiv fewer))

/-- The hole has more than `k` two-way neighbours. -/
def busy (k a : Nat) : Bool :=
  let sources := setOf (board.sources a)
  moreThan k (board.moves a) (· ∈ sources)

/-- A bunny in a busy hole comes back to it every other round, unless it is checked then. -/
theorem reachable_of_busy (plain : game.Plain) {checks : Sequence Nat} {a first : Nat}
    (allowed : game.Allows k checks n) (isBusy : busy board k a) (le : first ≤ n)
    (there : game.Reachable checks first a)
    (missed : ∀ i, first + 2 * i < n → a ∉ checks (first + 2 * i)) :
    ∃ b, game.Reachable checks n b := by
  have back (i : Nat) (le : first + 2 * i ≤ n) : game.Reachable checks (first + 2 * i) a := by
    induction i with
    | zero => exact there
    | succ i ih =>
      obtain ⟨b, out, home, unchecked⟩ :=
        exists_unchecked isBusy (allowed.1 (first + 2 * i + 1) (by omega)).1
      have away := (reachable_succ plain).2
        ⟨a, ih (by omega), missed i (by omega), board.mem_moves.1 out⟩
      exact (reachable_succ plain).2
        ⟨b, away, unchecked, (board.mem_sources.1 (by simpa using home)).2⟩
  obtain ⟨i, rfl | rfl⟩ : ∃ i, n = first + 2 * i ∨ n = first + 2 * i + 1 :=
    ⟨(n - first) / 2, by omega⟩
  · exact ⟨a, back i (by omega)⟩
  · exact (game.exists_move a).imp fun _ move =>
      (reachable_succ plain).2 ⟨a, back i (by omega), missed i (by omega), move⟩

/-- A busy hole must be checked in each parity in which the bunny can be there. -/
def checkVisits (k : Nat) (rounds : Rounds) (evidence : Json) : Result Unit := do
  board.requirePlain
  requireFields evidence ["rule"]
  let busyHoles := (List.range board.size).filter (busy board k)
  let inRoundOne := busyHoles.filter board.isStart
  let inRoundTwo := busyHoles.filter fun a => moreThan k (board.sources a) board.isStart
  let needed := max (2 * ceilDiv inRoundOne.length k - 1) (2 * ceilDiv inRoundTwo.length k)
  require (rounds.any (· ≤ needed)) "visits"

theorem checkVisits_sound (accepted : checkVisits board k rounds evidence = .ok ()) :
    Bound game k rounds := by
  simp only [checkVisits, bind_eq_ok, require_eq_ok, exists_unit, board.requirePlain_eq_ok,
    Option.any_eq_true, decide_eq_true_eq] at accepted
  obtain ⟨⟨plain, _⟩, _, rounds, rfl, enough⟩ := accepted
  intro n (fewer : n < rounds) checks allowed
  have missed (first : Nat) (test : Nat → Bool) (short : (n + 1 - first) / 2 <
      ceilDiv (((List.range board.size).filter (busy board k)).filter test).length k) :
      ∃ a, busy board k a ∧ test a ∧ ∀ i, first + 2 * i < n → a ∉ checks (first + 2 * i) := by
    obtain ⟨a, listed, missed⟩ := exists_missed (rounds := fun i => checks (first + 2 * i))
      ((List.nodup_range.filter _).filter _) (fun i _ => (allowed.1 _ (by omega)).1) short
    simp only [List.mem_filter] at listed
    exact ⟨a, listed.1.2, listed.2, fun i _ => missed i (by omega)⟩
  cases n with
  | zero => exact board.some_start
  | succ n =>
    rcases Std.le_max.1 enough with one | two
    · obtain ⟨a, isBusy, start, missed⟩ := missed 0 board.isStart (by omega)
      exact reachable_of_busy board (first := 0) plain allowed isBusy (by omega)
        (board.isStart_iff.1 start) missed
    · obtain ⟨a, isBusy, entered, missed⟩ :=
        missed 1 (fun a => moreThan k (board.sources a) board.isStart) (by omega)
      obtain ⟨b, source, start, unchecked⟩ := exists_unchecked entered (allowed.1 0 (by omega)).1
      refine reachable_of_busy board plain allowed isBusy (by omega) ?_ missed
      exact (reachable_succ plain).2
        ⟨b, board.isStart_iff.1 start, unchecked, (board.mem_sources.1 source).2⟩

/-! ## Hideouts -/

def hideoutClosed (hideout : List Nat) : Bool :=
  let inside := setOf hideout
  hideout.any board.isStart &&
    inside.toList.all fun a => !board.trapped a && (board.moves a).any (· ∈ inside)

def hideoutHoles (game : Variant Nat) (hideout : List Nat) : List Nat :=
  hideout.filterMap game.holeOf

theorem reachable_of_hideout (calm : game.flees = false) {hideout : List Nat}
    {checks : Sequence Nat}
    (closed : hideoutClosed board hideout)
    (missed : ∀ t, t < n → ∀ hole ∈ checks t, hole ∉ hideoutHoles game hideout) :
    ∃ b ∈ hideout, game.Reachable checks n b := by
  simp only [hideoutClosed, Bool.and_eq_true, List.any_eq_true, List.all_eq_true, board.isStart_iff,
    board.mem_moves, Std.HashSet.mem_toList, mem_setOf, decide_eq_true_eq, Bool.not_eq_true',
    Bool.eq_false_iff, ne_eq, board.trapped_iff] at closed
  induction n with
  | zero => exact closed.1
  | succ n ih =>
    have safe {s a : Nat} (le : s ≤ n) (inside : a ∈ hideout) : ¬ game.In a (checks s) :=
      fun ⟨hole, checked, there⟩ =>
        missed s (by omega) hole checked (List.mem_filterMap.2 ⟨a, inside, there⟩)
    obtain ⟨a, inside, there⟩ := ih fun t _ => missed t (by omega)
    obtain ⟨untrapped, b, move, stays⟩ := closed.2 a inside
    exact ⟨b, stays, ⟨a, there, not_or.2 ⟨safe (Nat.le_refl n) inside, untrapped⟩,
      (Variant.step_iff_move calm).2 move⟩,
      fun ⟨_, le, _, checked⟩ => safe le stays checked⟩

/-- A bunny stays in a hideout until one of its holes is checked, so each needs its own check. -/
def checkHideouts (k : Nat) (rounds : Rounds) (evidence : Json) : Result Unit := do
  require (!game.flees) "not-fleeing"
  requireFields evidence ["rule", "hideouts"]
  let hideouts := (← given ((evidence.get "hideouts").list? (holes? board.size))).toArray
  let numbers := List.range hideouts.size
  let holesOf (i : Nat) := hideoutHoles game (hideouts.getD i [])
  let owners := invert board.holes numbers.reverse holesOf
  let firstOwner (hole : Nat) := (owners.getD hole []).headD 0
  numbers.forM fun i => do
    require (hideoutClosed board (hideouts.getD i [])) "hideouts-closed"
    require ((holesOf i).all (firstOwner · == i)) "hideouts-apart"
  let outOfReach := numbers.any fun i => (holesOf i).isEmpty
  require (outOfReach || rounds.any (· ≤ ceilDiv hideouts.size k)) "hideouts"

theorem checkHideouts_sound (accepted : checkHideouts board k rounds evidence = .ok ()) :
    Bound game k rounds := by
  simp only [checkHideouts, bind_eq_ok, require_eq_ok, exists_unit, List.all_eq_true,
    Bool.or_eq_true, List.any_eq_true, Option.any_eq_true, decide_eq_true_eq, Bool.not_eq_true',
    beq_iff_eq, List.isEmpty_iff, forM_eq_ok, imp_and, forall_and] at accepted
  obtain ⟨calm, _, hideouts, _, ⟨closed, apart⟩, enough⟩ := accepted
  generalize invert _ _ _ = owners at apart
  intro n fewer checks allowed
  rcases enough with ⟨i, listed, noHoles⟩ | ⟨rounds, rfl, enough⟩
  · exact (reachable_of_hideout board calm (closed i listed) (by rw [noHoles]; simp)).imp
      fun _ => And.right
  · obtain ⟨i, listed, missed⟩ := exists_missed (n := n) (k := k)
      (holes := .range hideouts.toArray.size)
      (rounds := fun t => (checks t).map fun hole => (owners.getD hole []).headD 0) List.nodup_range
      (fun t lt => by simpa using (allowed.1 t lt).1)
      (by simpa using Nat.lt_of_lt_of_le fewer enough)
    refine (reachable_of_hideout board calm (closed i listed) fun t lt hole checked own => ?_).imp
      fun _ => And.right
    exact missed t lt (List.mem_map.2 ⟨hole, checked, apart i listed hole own⟩)

end Bunny.Checker
