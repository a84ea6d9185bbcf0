import Bunny.Walks
import Bunny.Statement.Reader
import Bunny.Checker.Board
import Bunny.Checker.Counting.Weights
import Bunny.Checker.Duel.Sums

/-!
# What the rules of the duel share
-/

namespace Bunny.Checker

variable {game : Variant Nat} (board : Board game)

/-- The bound that one side has to show. -/
inductive Goal where
  | mean (bound : Rat)
  | chance (round : Nat) (bound : Rat)

def Goal.ofHunter : Goal → (Nat → Rat) → Prop
  | mean most, free => ∀ terms, meanUpTo terms free ≤ most
  | chance round least, free => least ≤ 1 - free round

def Goal.ofBunny (terms : Nat) : Goal → (Nat → Rat) → Prop
  | mean least, free => least ≤ meanUpTo terms free
  | chance round most, free => 1 - free round ≤ most

/-- Every state is in a hole of the board. -/
def Board.Housed : Prop :=
  ∀ a ∈ List.range board.size, (game.holeOf a).any (· < board.holes)
deriving Decidable

def holeAt (game : Variant Nat) (a : Nat) : Nat := (game.holeOf a).getD 0

theorem Board.Housed.holeAt_spec {board : Board game} (housed : board.Housed) {a : Nat}
    (inside : a < board.size) :
    holeAt game a < board.holes ∧ ∀ round, game.In a round ↔ holeAt game a ∈ round := by
  obtain ⟨hole, same, lt⟩ := (Option.any_eq_true _ _).1 (housed a (List.mem_range.2 inside))
  simpa [holeAt, Variant.In, same] using lt

/-- Paths with weights are a mix of walks, if each path of any weight is legal for `n` steps. -/
theorem Board.bunnyEnsures {α : Type} (board : Board game) {k : Nat} {goal : (Nat → Rat) → Prop}
    (items : List α) (weight : α → Rat) (path : α → Nat → Nat) (n : Nat)
    (positive : 0 < sumOf items weight)
    (legal : ∀ a ∈ items, 0 ≤ weight a ∧
      (weight a ≠ 0 → game.start (path a 0) ∧ ∀ t, t < n → game.Move (path a t) (path a (t + 1))))
    (good : ∀ checks, ChecksAtMost k checks → ∀ free : Nat → Rat,
      (∀ t, t ≤ n + 1 → free t =
        sumOf items (fun a => weight a * ind (game.Free checks (path a) t)) / sumOf items weight) →
      goal free) :
    game.BunnyEnsures k goal := by
  let moving : Game Nat := { start := game.start, edge := game.Move }
  have legal_of {walk : Nat → Nat} (h : moving.Walk walk) : game.Legal walk :=
    ⟨h.1, fun t => (h.2 t).elim id fun stuck =>
      (game.exists_move (walk t)).elim fun b move => absurd move (stuck.2.resolve_left nofun b)⟩
  have endless (a : α) : ∃ walk, game.Legal walk ∧
      (a ∈ items → weight a ≠ 0 → ∀ t, t ≤ n → walk t = path a t) := by
    by_cases counts : a ∈ items ∧ weight a ≠ 0
    · obtain ⟨start, steps⟩ := (legal a counts.1).2 counts.2
      obtain ⟨walk, h, agree⟩ := moving.extend_walk n start fun t early => .inl (steps t early)
      exact ⟨walk, legal_of h, fun _ _ => agree⟩
    · obtain ⟨_, start⟩ := board.some_start
      obtain ⟨walk, h, _⟩ := moving.exists_walk start
      exact ⟨walk, legal_of h, fun listed heavy => absurd ⟨listed, heavy⟩ counts⟩
  obtain ⟨walk, spec⟩ := Classical.axiomOfChoice endless
  refine ⟨mixOf items weight walk,
    mixOf_valid positive fun a listed => ⟨(legal a listed).1, (spec a).1⟩,
    fun checks narrow => good checks narrow _ fun t early => ?_⟩
  rw [chance_mixOf]
  congr 1
  refine sumOf_congr fun a listed => ?_
  by_cases light : weight a = 0
  · simp [light]
  · congr 2
    exact propext <| forall_congr' fun s => forall_congr' fun _ => by
      rw [(spec a).2 listed light s (by omega)]

def descending (numbers : List Nat) : List Nat := numbers.mergeSort (· ≥ ·)

theorem sum_le_take_descending {chosen all : List Nat} {j : Nat} (among : chosen.Sublist all)
    (few : chosen.length ≤ j) : chosen.sum ≤ ((descending all).take j).sum := by
  obtain ⟨sorted, same, among⟩ :=
    List.exists_perm_sublist among (List.mergeSort_perm all (· ≥ ·)).symm
  rw [← same.sum_nat]
  refine Counting.sum_le_sum_take ?_ among (same.length_eq ▸ few)
  simpa [descending] using
    List.pairwise_mergeSort (le := fun a b : Nat => a ≥ b) (by grind) (by grind) all

/-! ## Reading the evidence -/

def number? : Json → Option Nat := Json.between? 0 maxDuelNumber

def weight? : Json → Option Nat := Json.between? 1 maxDuelNumber

def pair? {α β : Type} (first? : Json → Option α) (second? : Json → Option β) :
    Json → Option (α × β)
  | .array [first, second] => do return (← first? first, ← second? second)
  | _ => none

/-- A list that is not empty. -/
def some? {α : Type} (item? : Json → Option α) (json : Json) : Option (List α) :=
  (json.list? item?).filter (!·.isEmpty)

def array? {α : Type} (item? : Json → Option α) (json : Json) : Option (Array α) :=
  (some? item? json).map List.toArray

end Bunny.Checker
