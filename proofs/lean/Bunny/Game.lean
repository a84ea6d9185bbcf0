/-!
# The game

These definitions say what the game is. Every theorem is stated in terms of them, and no proof can
show that they describe the game that you mean, so read them with care.

Time starts at 0 here: round 1 is `t = 0`. In round `t` the bunny is in the hole `walk t`, and the
hunter checks the holes `checks t`. If the hunter misses, the bunny moves to `walk (t + 1)`.
-/

namespace Bunny

/-- A board, and what the bunny may do on it. -/
structure Game (Hole : Type) where
  /-- The holes where the bunny may start. -/
  start : Hole → Prop
  /-- An edge leads from the first hole to the second. -/
  edge : Hole → Hole → Prop
  /-- Whether the bunny may stay put when it could move. -/
  mayStay : Bool := false

/-- What the hunter does: the holes checked at each time. -/
abbrev Sequence (Hole : Type) := Nat → List Hole

variable {Hole : Type}

/-- The bunny moves along an edge. It stays only if it may, or if its hole has no way out. -/
def Game.Step (game : Game Hole) (a b : Hole) : Prop :=
  game.edge a b ∨ (a = b ∧ (game.mayStay ∨ ∀ c, ¬ game.edge a c))

/-- A walk gives the bunny's hole at each time. -/
def Game.Walk (game : Game Hole) (walk : Nat → Hole) : Prop :=
  game.start (walk 0) ∧ ∀ t, game.Step (walk t) (walk (t + 1))

/-- Every walk meets a check in the first `rounds` rounds. -/
def Game.CatchesWithin (game : Game Hole) (checks : Sequence Hole) (rounds : Nat) : Prop :=
  ∀ walk, game.Walk walk → ∃ t, t < rounds ∧ walk t ∈ checks t

/-- Every walk meets a check sooner or later. -/
def Game.Catches (game : Game Hole) (checks : Sequence Hole) : Prop :=
  ∀ walk, game.Walk walk → ∃ t, walk t ∈ checks t

/-- An escape is a walk that no check ever meets. -/
def Game.Escape (game : Game Hole) (checks : Sequence Hole) (walk : Nat → Hole) : Prop :=
  game.Walk walk ∧ ∀ t, walk t ∉ checks t

/-- No round checks more than `k` holes. A round may check none. -/
def ChecksAtMost (k : Nat) (checks : Sequence Hole) : Prop :=
  ∀ t, (checks t).length ≤ k

/-- Item `t` of `first ++ cycle ++ cycle ++ ⋯`. If `cycle` is empty, every item past the end of
`first` is `default`. For a list of rounds, `default` is the round that checks no hole. -/
def repeating {α : Type} [Inhabited α] (first cycle : List α) (t : Nat) : α :=
  if t < first.length then first.getD t default
  else cycle.getD ((t - first.length) % cycle.length) default

/-- A finite sequence: these rounds, and then no more checks. -/
def once (rounds : List (List Hole)) : Sequence Hole := repeating rounds []

/-- A finite board, given by its arcs. An arc `(a, b)` lets the bunny move from `a` to `b`. -/
def Game.ofArcs (arcs : List (Nat × Nat)) (start : List Nat) (mayStay : Bool) : Game Nat where
  start a := a ∈ start
  edge a b := (a, b) ∈ arcs
  mayStay := mayStay

/-- An undirected edge is an arc each way. -/
def bothWays (edges : List (Nat × Nat)) : List (Nat × Nat) :=
  edges ++ edges.map fun (a, b) => (b, a)

/-- The puzzle: `N` holes in a line, numbered from `base`. The bunny starts anywhere. -/
def line (N : Nat) (base : Int := 1) : Game Int :=
  let isHole (a : Int) := base ≤ a ∧ a < base + N
  { start := isHole, edge := fun a b => isHole a ∧ isHole b ∧ (b = a + 1 ∨ b = a - 1) }

/-- Holes 1 to `N` in a ring. The bunny starts anywhere. `ring` below allows another numbering. -/
def cycle (N : Nat) : Game Int where
  start := (line N).start
  edge a b := (line N).edge a b ∨ (a = 1 ∧ b = N) ∨ (a = N ∧ b = 1)

/-- `N` holes in a ring, numbered from `base`. The bunny starts anywhere. -/
def ring (N : Nat) (base : Int := 1) : Game Int where
  start := (line N base).start
  edge a b := (line N base).edge a b ∨
    (a = base ∧ b = base + N - 1) ∨ (a = base + N - 1 ∧ b = base)

/-- `N` holes in so many rows, numbered row by row from `base`. The bunny starts anywhere.
An edge joins two holes that are next to each other in a row or a column. Theorems about this board
assume that `rows` divides `N`. -/
def grid (rows N : Nat) (base : Int := 1) : Game Int :=
  let columns : Int := N / rows
  let isAt (a row column : Int) :=
    0 ≤ row ∧ row < rows ∧ 0 ≤ column ∧ column < columns ∧ a = base + row * columns + column
  { start := (line N base).start
    edge := fun a b => ∃ row column row' column', isAt a row column ∧ isAt b row' column' ∧
      (row - row').natAbs + (column - column').natAbs = 1 }

/-- The numbers from `first` towards `last`, up or down, `stride` at a time. -/
def countFrom (first last : Int) (stride : Nat := 1) : List Int :=
  (List.range ((last - first).natAbs / stride + 1)).map fun (k : Nat) =>
    if first ≤ last then first + stride * k else first - stride * k

/-- One hole a round from `first` to `last`, both included, counting up or down. -/
def sweep (first last : Int) : List (List Int) :=
  (List.range ((last - first).natAbs + 1)).map fun (i : Nat) =>
    [if first ≤ last then first + i else first - i]

/-- One round with no check. -/
def wait : List (List Int) := [[]]

/-! ## The further rules -/

/-- A game with any of the further rules. If every field below keeps its default, the rules are
those of the plain `Game`, as `Variants.lean` proves. -/
structure Variant (Hole : Type) extends Game Hole where
  /-- The holes that the hunter may check. -/
  isHole : Hole → Prop := fun _ => True
  /-- If given, the bunny lands at one of these distances, instead of taking one edge. -/
  jump : Option (List Nat) := none
  /-- The holes where the bunny may stay put, whatever `mayStay` says. -/
  stayAt : List Hole := []
  /-- Whether the bunny takes only the moves that end farthest from the round's checks. -/
  flees : Bool := false
  /-- For so many rounds, a check also catches a bunny that lands in the checked hole. The round of
  the check counts as the first of them. -/
  poison : Nat := 0
  /-- Whether the checks are hunters who walk along the edges. -/
  huntersWalk : Bool := false
  /-- The hole that the bunny is in, for each of its states. By default a state simply is a hole.
  In a game with hidden states, `start`, `edge` and walks speak of states, and several states may
  share a hole. A state whose hole is `none` cannot be caught. -/
  holeOf : Hole → Option Hole := some
  /-- Whether a bunny that must move, and cannot, is caught. -/
  deadEndsCatch : Bool := false

/-- `Within edge d a b`: some way from `a` to `b` takes at most `d` edges. -/
def Within (edge : Hole → Hole → Prop) : Nat → Hole → Hole → Prop
  | 0, a, b => a = b
  | d + 1, a, b => Within edge d a b ∨ ∃ c, Within edge d a c ∧ edge c b

namespace Variant
variable (game : Variant Hole)

/-- The bunny in state `a` is in one of these holes. -/
def In (a : Hole) (holes : List Hole) : Prop :=
  ∃ hole ∈ holes, game.holeOf a = some hole

/-- Without `jump`, an edge leads from `a` to `b`. With `jump`, the shortest way from `a` to `b` has
exactly `d` edges, for some `d` in that list. -/
def Target (a b : Hole) : Prop :=
  match game.jump with
  | none => game.edge a b
  | some lengths => ∃ d ∈ lengths, Within game.edge d a b ∧ ∀ e, e < d → ¬ Within game.edge e a b

/-- The bunny moves to a target. It stays only if it may, or if it has no target. -/
def Move (a b : Hole) : Prop :=
  game.Target a b ∨ (a = b ∧ (game.mayStay ∨ game.In a game.stayAt ∨ ∀ c, ¬ game.Target a c))

/-- Some hole of the round is at most `d` edges from `a`, whichever way the edges point. -/
def Near (round : List Hole) (d : Nat) (a : Hole) : Prop :=
  ∃ hole ∈ round, Within (fun x y => game.edge x y ∨ game.edge y x) d hole a

/-- A move after this round. If the bunny flees, no other move may end farther from the checks than
`b` does: whenever `b` is within `d` edges of a check, so is the end `c` of every other move. -/
def Step (round : List Hole) (a b : Hole) : Prop :=
  game.Move a b ∧ (game.flees → ∀ c, game.Move a c → ∀ d, game.Near round d b → game.Near round d c)

/-- A walk gives the bunny's state at each time. The checks matter only if it flees. -/
def Walk (checks : Sequence Hole) (walk : Nat → Hole) : Prop :=
  game.start (walk 0) ∧ ∀ t, game.Step (checks t) (walk t) (walk (t + 1))

/-- A bunny that lands in `b` at the end of round `t` finds poison: its hole was checked in a round
`s` that is one of the last `poison` rounds, up to and including `t`. -/
def Poisoned (checks : Sequence Hole) (t : Nat) (b : Hole) : Prop :=
  ∃ s, s ≤ t ∧ t < s + game.poison ∧ game.In b (checks s)

/-- Dead ends catch, and `a` is one: the bunny has no target there, and no leave to stay. -/
def Trapped (a : Hole) : Prop :=
  game.deadEndsCatch ∧ ¬ game.mayStay ∧ ¬ game.In a game.stayAt ∧ ∀ c, ¬ game.Target a c

/-- The bunny in state `a` is in one of the round's holes, or is trapped. -/
def Found (a : Hole) (round : List Hole) : Prop := game.In a round ∨ game.Trapped a

/-- In round `t` the bunny is found, or lands in a poisoned hole. -/
def Caught (checks : Sequence Hole) (walk : Nat → Hole) (t : Nat) : Prop :=
  game.Found (walk t) (checks t) ∨ game.Poisoned checks t (walk (t + 1))

/-- Every walk is caught in the first `rounds` rounds. -/
def CatchesWithin (checks : Sequence Hole) (rounds : Nat) : Prop :=
  ∀ walk, game.Walk checks walk → ∃ t, t < rounds ∧ game.Caught checks walk t

/-- Every walk is caught sooner or later. -/
def Catches (checks : Sequence Hole) : Prop :=
  ∀ walk, game.Walk checks walk → ∃ t, game.Caught checks walk t

/-- For so many rounds, `k` hunters stand on exactly the checked holes. Between two rounds each
hunter stays or takes an edge. -/
def Walkable (k : Nat) (checks : Sequence Hole) (rounds : Nat) : Prop :=
  ∃ hunter : Fin k → Nat → Hole,
    (∀ t, t < rounds → ∀ hole, hole ∈ checks t ↔ ∃ j, hunter j t = hole) ∧
    ∀ t, t + 1 < rounds → ∀ j,
      hunter j t = hunter j (t + 1) ∨ game.edge (hunter j t) (hunter j (t + 1))

/-- With `k` checks a round, the hunter may play the first `rounds` rounds of the sequence. -/
def Allows (k : Nat) (checks : Sequence Hole) (rounds : Nat) : Prop :=
  (∀ t, t < rounds → (checks t).length ≤ k ∧ ∀ hole ∈ checks t, game.isHole hole) ∧
    (game.huntersWalk → game.Walkable k checks rounds)

/-- With `k` checks a round, some sequence catches every bunny within so many rounds. -/
def Winnable (k rounds : Nat) : Prop :=
  ∃ checks, game.Allows k checks rounds ∧ game.CatchesWithin checks rounds

end Variant

end Bunny
