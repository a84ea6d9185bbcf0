/-!
# The game

Every statement is made of the definitions in this part, and of nothing else.
Time starts at 0 here: round 1 is `t = 0`.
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

/-- Item `t` of `first ++ cycle ++ cycle ++ ⋯`, or `default` past the end if `cycle` is empty. -/
def repeating {α : Type} [Inhabited α] (first cycle : List α) (t : Nat) : α :=
  if t < first.length then first.getD t default
  else cycle.getD ((t - first.length) % cycle.length) default

/-- A finite sequence: these rounds, and then no more checks. -/
def once (rounds : List (List Hole)) : Sequence Hole := repeating rounds []

/-- A finite board, given by its arcs. -/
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

/-- Holes 1 to `N` in a ring. The bunny starts anywhere. -/
def cycle (N : Nat) : Game Int where
  start := (line N).start
  edge a b := (line N).edge a b ∨ (a = 1 ∧ b = N) ∨ (a = N ∧ b = 1)

/-- One hole a round from `first` to `last`, both included, counting up or down. -/
def sweep (first last : Int) : List (List Int) :=
  (List.range ((last - first).natAbs + 1)).map fun (i : Nat) =>
    [if first ≤ last then first + i else first - i]

/-- One round with no check. -/
def wait : List (List Int) := [[]]

end Bunny
