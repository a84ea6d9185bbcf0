import Bunny.Statement.Meaning
import Bunny.Checker.Distances
import Bunny.Checker.Evidence

/-!
# The board

A `Board` is a game in tables, with the proof that the tables are right. The rules use nothing else.
-/

namespace Bunny.Checker

/-- `f` at each number below `size`. -/
@[specialize] def tabulate {α : Type} (size : Nat) (f : Nat → α) : Array α :=
  (Array.range size).map f

@[simp] theorem size_tabulate {α : Type} {size : Nat} {f : Nat → α} :
    (tabulate size f).size = size := by
  simp [tabulate]

theorem getD_tabulate {α : Type} {size a : Nat} {f : Nat → α} {other : α} :
    (tabulate size f).getD a other = if a < size then f a else other := by
  by_cases inside : a < size <;> simp [tabulate, inside]

/-- For each `b` below `size`, the items that `next` leads to `b`. -/
@[specialize] def invert {α : Type} (size : Nat) (items : List α) (next : α → List Nat) :
    Array (List α) :=
  items.foldl (init := .replicate size []) fun table a =>
    (next a).foldl (fun table b => table.modify b (a :: ·)) table

theorem mem_invert {α : Type} {size b : Nat} {items : List α} {next : α → List Nat} {a : α} :
    a ∈ (invert size items next).getD b [] ↔ b < size ∧ a ∈ items ∧ b ∈ next a := by
  let Has (table : Array (List α)) (p : Prop) := table.size = size ∧ (a ∈ table.getD b [] ↔ p)
  have inner (item : α) (targets : List Nat) : ∀ table p, Has table p →
      Has (targets.foldl (fun table b => table.modify b (item :: ·)) table)
        (p ∨ (b < size ∧ a = item ∧ b ∈ targets)) := by
    induction targets with
    | nil => simp
    | cons target targets ih =>
      intro table p has
      have := ih (table.modify target (item :: ·)) (p ∨ (b < size ∧ a = item ∧ b = target))
        (by simp only [Has, Array.getD_eq_getD_getElem?] at has ⊢; grind)
      exact ⟨this.1, this.2.trans (by grind)⟩
  have outer : ∀ table p, Has table p →
      Has (items.foldl
        (fun table a => (next a).foldl (fun table b => table.modify b (a :: ·)) table)
        table) (p ∨ (b < size ∧ a ∈ items ∧ b ∈ next a)) := by
    induction items with
    | nil => simp
    | cons item items ih =>
      intro table p has
      have := ih _ _ (inner item (next item) table p has)
      exact ⟨this.1, this.2.trans (by grind)⟩
  have empty : Has (.replicate size []) False := by
    simp only [Has, Array.getD_eq_getD_getElem?]
    grind
  exact (outer _ _ empty).2.trans (by simp)

structure Board (game : Variant Nat) where
  /-- How many states there are. -/
  size : Nat
  holes : Nat
  hidden : Bool
  start : List Nat
  isStart : Nat → Bool
  arcs : Nat → List Nat
  /-- The arcs, whichever way they point. -/
  neighbours : Nat → List Nat
  /-- The derived moves. -/
  moves : Nat → List Nat
  sources : Nat → List Nat
  /-- The states in a hole. -/
  states : Nat → List Nat
  trapped : Nat → Bool
  some_hole : 0 < holes
  trapped_iff : ∀ {a}, trapped a ↔ game.Trapped a
  isHole_iff : ∀ {hole}, game.isHole hole ↔ hole < holes
  visible : hidden = false → game.holeOf = some ∧ holes = size
  mem_start : ∀ {a}, a ∈ start ↔ game.start a
  isStart_iff : ∀ {a}, isStart a ↔ game.start a
  some_start : ∃ a, game.start a
  start_lt : ∀ {a}, game.start a → a < size
  mem_arcs : ∀ {a b}, b ∈ arcs a ↔ game.edge a b
  edge_lt : ∀ {a b}, game.edge a b → a < size ∧ b < size
  mem_neighbours : ∀ {a b}, b ∈ neighbours a ↔ game.edge a b ∨ game.edge b a
  mem_moves : ∀ {a b}, b ∈ moves a ↔ game.Move a b
  mem_sources : ∀ {a b}, a ∈ sources b ↔ a < size ∧ game.Move a b
  mem_states : ∀ {a hole}, a ∈ states hole ↔ hole < holes ∧ a < size ∧ game.holeOf a = some hole

theorem move_lt {game : Variant Nat} {size a b : Nat} (edge_lt : ∀ {a b}, game.edge a b → b < size)
    (inside : a < size) (move : game.Move a b) : b < size := by
  have within (d : Nat) (near : Within game.edge d a b) : b < size := by
    induction d with
    | zero => exact near ▸ inside
    | succ d ih => exact near.elim ih fun ⟨_, _, arc⟩ => edge_lt arc
  rcases move with target | ⟨rfl, _⟩
  · unfold Variant.Target at target
    split at target
    · exact edge_lt target
    · exact target.elim fun d h => within d h.2.1
  · exact inside

def targets (file : GameFile) (a : Nat) : List Nat :=
  match file.jump with
  | none => file.arcs.getD a []
  | some lengths =>
    let known : Std.HashMap Nat Nat := distances ∅ (file.arcs.getD · []) [a] (largest lengths id)
    known.toList.filterMap fun (b, d) => if d ∈ lengths then some b else none

theorem mem_targets {file : GameFile} {a b : Nat} :
    b ∈ targets file a ↔ file.variant.Target a b := by
  unfold targets Variant.Target
  rw [show file.variant.jump = file.jump from rfl]
  cases file.jump with
  | none => rfl
  | some lengths =>
    have spec {limit b d : Nat} :
        (distances ∅ (file.arcs.getD · []) [a] limit : Std.HashMap Nat Nat)[b]? = some d ↔
          d ≤ limit ∧ Sphere file.variant.edge [a] d b :=
      distances_spec (S := Std.HashMap Nat Nat) (fun _ => Std.HashMap.getElem?_empty)
        fun _ _ => .rfl
    simp only [List.mem_filterMap, Prod.exists, Std.HashMap.mem_toList_iff_getElem?_eq_some, spec,
      Sphere, Ball, List.mem_singleton, exists_eq_left, Option.ite_none_right_eq_some,
      Option.some.injEq]
    constructor
    · rintro ⟨_, d, ⟨_, sphere⟩, listed, rfl⟩
      exact ⟨d, listed, sphere⟩
    · rintro ⟨d, listed, sphere⟩
      exact ⟨b, d, ⟨le_largest id listed, sphere⟩, listed, rfl⟩

def derivedMoves (file : GameFile) (stayAt : Std.HashSet Nat) (a : Nat) : List Nat :=
  let targets := targets file a
  let stays := file.variant.mayStay || (file.variant.holeOf a).any (· ∈ stayAt) || targets.isEmpty
  if stays then a :: targets else targets

def isDeadEnd (file : GameFile) (stayAt : Std.HashSet Nat) (a : Nat) : Bool :=
  !file.variant.mayStay && !(file.variant.holeOf a).any (· ∈ stayAt) && (targets file a).isEmpty

theorem in_stayAt_iff {file : GameFile} {a : Nat} :
    file.variant.In a file.variant.stayAt ↔
      (file.variant.holeOf a).any (· ∈ setOf file.stayAt) := by
  simp only [Option.any_eq_true, decide_eq_true_eq, mem_setOf]
  exact exists_congr fun _ => and_comm

theorem no_target_iff {file : GameFile} {a : Nat} :
    (∀ c, ¬ file.variant.Target a c) ↔ (targets file a).isEmpty := by
  simp [List.eq_nil_iff_forall_not_mem, mem_targets]

theorem mem_derivedMoves {file : GameFile} {a b : Nat} :
    b ∈ derivedMoves file (setOf file.stayAt) a ↔ file.variant.Move a b := by
  rw [Variant.Move, in_stayAt_iff, no_target_iff, ← mem_targets, derivedMoves]
  grind

/-- What the proofs need of a game. The reader of files has refused every game that lacks it. -/
def InRange (file : GameFile) : Prop :=
  file.start ≠ [] ∧ (∀ a ∈ file.start, a < file.arcs.size) ∧
    (∀ targets ∈ file.arcs.toList, ∀ b ∈ targets, b < file.arcs.size) ∧
    (file.holeOf.isNone → file.holes = file.arcs.size) ∧ 0 < file.holes
deriving Decidable

theorem InRange.edge_lt {file : GameFile} (inRange : InRange file) {a b : Nat}
    (edge : file.variant.edge a b) : a < file.arcs.size ∧ b < file.arcs.size := by
  by_cases inside : a < file.arcs.size
  · exact ⟨inside, inRange.2.2.1 file.arcs[a] (by simp) b
      (by simpa [GameFile.variant, inside] using edge)⟩
  · simp [GameFile.variant, inside] at edge

def Board.of (file : GameFile) (inRange : InRange file) : Board file.variant :=
  let size := file.arcs.size
  let all := List.range size
  let stayAt := setOf file.stayAt
  let start := setOf file.start
  let moves := tabulate size (derivedMoves file stayAt)
  let movesOf (a : Nat) := if a < size then moves.getD a [] else derivedMoves file stayAt a
  have mem_moves {a b : Nat} : b ∈ movesOf a ↔ file.variant.Move a b := by
    simp only [movesOf, moves, getD_tabulate, ← mem_derivedMoves]
    split <;> rfl
  let sources := Thunk.mk fun _ => invert size all movesOf
  let neighbours := Thunk.mk fun _ =>
    let backwards := invert size all (file.arcs.getD · [])
    tabulate size fun a => file.arcs.getD a [] ++ backwards.getD a []
  let states := Thunk.mk fun _ => invert file.holes all fun a => (file.variant.holeOf a).toList
  let deadEnds := Table.of (isDeadEnd file stayAt) (if file.deadEndsCatch then all else [])
  { size
    holes := file.holes
    hidden := file.holeOf.isSome
    start := file.start
    isStart := (· ∈ start)
    arcs := (file.arcs.getD · [])
    neighbours := (neighbours.get.getD · [])
    moves := movesOf
    sources := (sources.get.getD · [])
    states := (states.get.getD · [])
    trapped := fun a => file.deadEndsCatch && deadEnds.get a
    some_hole := inRange.2.2.2.2
    trapped_iff := by
      intro a
      rw [Table.get_eq, Variant.Trapped, in_stayAt_iff, no_target_iff, isDeadEnd,
        show file.variant.deadEndsCatch = file.deadEndsCatch from rfl]
      grind
    isHole_iff := .rfl
    visible := fun visible => by
      have none : file.holeOf = none := by simpa using visible
      exact ⟨by simp [GameFile.variant, none], inRange.2.2.2.1 (by simp [none])⟩
    mem_start := .rfl
    isStart_iff := by simp [start, GameFile.variant]
    some_start := List.exists_mem_of_ne_nil _ inRange.1
    start_lt := inRange.2.1 _
    mem_arcs := .rfl
    edge_lt := inRange.edge_lt
    mem_neighbours := fun {a b} => by
      have forwards := inRange.edge_lt (a := a) (b := b)
      have backwards := inRange.edge_lt (a := b) (b := a)
      simp only [neighbours, Thunk.get, getD_tabulate]
      by_cases inside : a < size
      · rw [if_pos inside, List.mem_append, mem_invert, List.mem_range]
        exact or_congr .rfl ⟨(·.2.2), fun edge => ⟨inside, (backwards edge).1, edge⟩⟩
      · rw [if_neg inside]
        exact iff_of_false List.not_mem_nil fun h =>
          inside (h.elim (forwards · |>.1) (backwards · |>.2))
    mem_moves
    mem_sources := mem_invert.trans <| by
      simp only [all, List.mem_range, mem_moves]
      exact ⟨(·.2), fun h => ⟨move_lt (inRange.edge_lt · |>.2) h.1 h.2, h⟩⟩
    mem_states := mem_invert.trans (by simp [all]) }

def boardOf (file : GameFile) : Result (Board file.variant) :=
  if inRange : InRange file then .ok (.of file inRange)
  else .error (.malformed "the game has no start, or an index that is out of range")

namespace Board
variable {game : Variant Nat} (board : Board game)

theorem move_lt {a b : Nat} (inside : a < board.size) (move : game.Move a b) : b < board.size :=
  Checker.move_lt (board.edge_lt · |>.2) inside move

include board in
theorem few : game.flees → game.FewMoves := fun _ a => ⟨board.moves a, fun _ => board.mem_moves⟩

theorem reachable_lt {checks : Sequence Nat} : ∀ {t a}, game.Reachable checks t a → a < board.size
  | 0, _, start => board.start_lt start
  | _ + 1, _, ⟨⟨_, before, _, step⟩, _⟩ => board.move_lt (reachable_lt before) step.1

/-- The obligations of a rule that needs a plain game. -/
def requirePlain : Result Unit := do
  require (!game.flees) "not-fleeing"
  require (game.poison == 0) "no-poison"
  require (!board.hidden) "no-hidden-states"
  require (!game.deadEndsCatch) "no-dead-ends"

@[simp] theorem requirePlain_eq_ok {done : Unit} : board.requirePlain = .ok done ↔
    game.Plain ∧ board.hidden = false := by
  simp only [requirePlain, bind_eq_ok, require_eq_ok, exists_unit, Bool.not_eq_true', beq_iff_eq]
  exact ⟨fun ⟨calm, clean, visible, noTraps⟩ =>
      ⟨⟨calm, clean, (board.visible visible).1, noTraps⟩, visible⟩,
    fun ⟨plain, visible⟩ => ⟨plain.calm, plain.noPoison, visible, plain.noTraps⟩⟩

end Board

/-- Which moves the bunny may take after one round. For one that does not flee, it is empty. -/
structure Flight where
  /-- Each hole's distance from the checks. More than the board's size stands for infinity. -/
  away : Array Nat
  /-- The largest such distance among each hole's moves. -/
  farthest : Array Nat

def Flight.allows (flight : Flight) (a b : Nat) : Bool :=
  flight.farthest.getD a 0 ≤ flight.away.getD b 0

def Board.flight {game : Variant Nat} (board : Board game) (round : List Nat) : Flight :=
  if game.flees then
    let known := distances (Array.replicate board.size 0) board.neighbours round board.size
    let away := tabulate board.size fun a => (Store.get? known a).getD (board.size + 1)
    ⟨away, tabulate board.size fun a => largest (board.moves a) (away.getD · 0)⟩
  else ⟨#[], #[]⟩

theorem Board.step_iff {game : Variant Nat} (board : Board game) {round : List Nat} {a b : Nat}
    (inside : a < board.size) :
    game.Step round a b ↔ game.Move a b ∧ (board.flight round).allows a b := by
  refine and_congr_right fun move => ?_
  by_cases flees : game.flees
  case neg => simp [flight, flees, Flight.allows]
  let edge (x y : Nat) := game.edge x y ∨ game.edge y x
  let known := distances (Array.replicate board.size 0) board.neighbours round board.size
  let away (c : Nat) := (Store.get? known c).getD (board.size + 1)
  have spec {c d : Nat} : Store.get? known c = some d ↔
      d ≤ board.size ∧ Sphere edge round d c :=
    distances_spec (fun c => by by_cases inside : c < board.size <;> simp [Store.get?, inside])
      fun _ _ => board.mem_neighbours
  have short {c d : Nat} (sphere : Sphere edge round d c) : d ≤ board.size :=
    sphere.le_size fun _ _ h => h.elim (board.edge_lt · |>.1) (board.edge_lt · |>.2)
  have near (c d : Nat) : game.Near round d c ↔ away c ≤ d ∧ away c ≤ board.size := by
    refine (ball_iff (edge := edge)).trans ⟨fun ⟨e, le, sphere⟩ => ?_, fun h => ?_⟩
    · simp [away, spec.2 ⟨short sphere, sphere⟩, le, short sphere]
    · cases found : Store.get? known c with
      | none => simp [away, found, Nat.not_succ_le_self] at h
      | some e => exact ⟨e, by simpa [away, found] using h.1, (spec.1 found).2⟩
  have bounded (c : Nat) : away c ≤ board.size + 1 := by
    cases found : Store.get? known c with
    | none => simp [away, found]
    | some e => simpa [away, found] using Nat.le_succ_of_le (spec.1 found).1
  rw [Flight.allows, decide_eq_true_eq, flight, if_pos flees]
  simp only [flees, if_true, getD_tabulate, inside, largest_le_iff, board.move_lt inside move,
    board.mem_moves, forall_const, near]
  refine forall_congr' fun c => forall_congr' fun other => ?_
  rw [if_pos (board.move_lt inside other)]
  show _ ↔ away c ≤ away b
  have := bounded c
  exact ⟨fun h => by have := h (away b); omega, fun _ _ _ => by omega⟩

end Bunny.Checker
