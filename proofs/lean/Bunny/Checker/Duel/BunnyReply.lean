import Bunny.Checker.Duel.Plans

/-!
# The bunny's best reply to a mix of sequences

A sequence *gains* its weight times a price when it first meets the walk. The best reply is the walk
of least gain. It is found round by round, from the walk's state and the mask of the sequences that
have met it. The mask forgets the sequences that cannot meet the walk again, so that many agree.
-/

namespace Bunny.Checker

open Counting

/-- A state with a mask of sequences, and a gain. -/
abbrev Gains := List ((Nat × Nat) × Nat)

/-- The least gain of each key. -/
def leastOfEach (entries : Gains) : Gains :=
  let offer (table : Std.HashMap (Nat × Nat) Nat) (entry : (Nat × Nat) × Nat) :=
    table.alter entry.1 fun known => some (known.elim entry.2 (min entry.2))
  (entries.foldl offer ∅).toList

theorem exists_leastOfEach {entries : Gains} {key : Nat × Nat} {gain : Nat}
    (listed : (key, gain) ∈ entries) :
    ∃ least, least ≤ gain ∧ (key, least) ∈ leastOfEach entries := by
  simp only [leastOfEach, Std.HashMap.mem_toList_iff_getElem?_eq_some]
  generalize (∅ : Std.HashMap (Nat × Nat) Nat) = table
  have offered : (key, gain) ∈ entries ∨ ∃ least, least ≤ gain ∧ table[key]? = some least :=
    .inl listed
  clear listed
  induction entries generalizing table with
  | nil => simpa using offered
  | cons entry entries ih =>
    refine ih _ ?_
    simp only [Std.HashMap.getElem?_alter]
    rcases offered with (_ | ⟨_, later⟩) | ⟨least, le, known⟩
    · cases table[key]? <;> simp [Nat.min_le_left]
    · exact .inl later
    · by_cases same : entry.1 = key
      · exact .inr ⟨min entry.2 least, by omega, by simp [same, known]⟩
      · exact .inr ⟨least, le, by simp [same, known]⟩

structure Pursuit where
  weights : Array Nat
  /-- The states that the walk may be in at time `t`, if it was in this state before. -/
  next : (t state : Nat) → List Nat
  /-- The sequences that check the state's hole at time `t`. -/
  hits : (t state : Nat) → Nat
  /-- The sequences that could meet the walk later. -/
  ahead : (t state : Nat) → Nat
  price : (t : Nat) → Nat

namespace Pursuit
variable (pursuit : Pursuit) (walk : Nat → Nat)

def advance (t : Nat) (entries : Gains) : Gains :=
  leastOfEach <| entries.flatMap fun ((before, met), gain) =>
    (pursuit.next t before).map fun state =>
      let hits := pursuit.hits t state
      ((state, (met ||| hits) &&& pursuit.ahead t state),
        gain + weigh pursuit.weights (without hits met) * pursuit.price t)

def gains (rounds : Nat) : Gains :=
  rounds.fold (init := [((0, 0), 0)]) fun t _ entries => pursuit.advance t entries

def leastGain (rounds : Nat) : Nat := ((pursuit.gains rounds).map (·.2)).min?.getD 0

/-- The sequences that meet the walk in so many rounds. -/
def met : Nat → Nat
  | 0 => 0
  | t + 1 => met t ||| pursuit.hits t (walk t)

def gain : Nat → Nat
  | 0 => 0
  | t + 1 => gain t +
    weigh pursuit.weights (without (pursuit.hits t (walk t)) (pursuit.met walk t)) * pursuit.price t

theorem testBit_met {t i : Nat} :
    (pursuit.met walk t).testBit i ↔ ∃ s, s < t ∧ (pursuit.hits s (walk s)).testBit i := by
  induction t <;> simp [met, Nat.exists_lt_succ_right, *]

theorem leastGain_le {rounds : Nat} (begins : walk 0 ∈ pursuit.next 0 0)
    (steps : ∀ t, walk (t + 1) ∈ pursuit.next (t + 1) (walk t))
    (foresees : ∀ t, t + 1 < rounds →
      Inside (pursuit.hits (t + 1) (walk (t + 1)) ||| pursuit.ahead (t + 1) (walk (t + 1)))
        (pursuit.ahead t (walk t))) :
    pursuit.leastGain rounds ≤ pursuit.gain walk rounds := by
  have covered (t : Nat) (le : t ≤ rounds) : ∃ before mask gain,
      ((before, mask), gain) ∈ pursuit.gains t ∧ gain ≤ pursuit.gain walk t ∧
      walk t ∈ pursuit.next t before ∧ (t < rounds →
        Inside
          (pursuit.met walk t &&& (pursuit.hits t (walk t) ||| pursuit.ahead t (walk t))) mask) := by
    induction t with
    | zero => exact ⟨0, 0, 0, .head _, Nat.le_refl _, begins, by simp [met, Inside]⟩
    | succ t ih =>
      obtain ⟨before, mask, gained, listed, cheap, step, knows⟩ := ih (by omega)
      have knows := knows le
      let hits := pursuit.hits t (walk t)
      obtain ⟨least, cheaper, listed⟩ : ∃ least,
          least ≤ gained + weigh pursuit.weights (without hits mask) * pursuit.price t ∧
          ((walk t, (mask ||| hits) &&& pursuit.ahead t (walk t)), least) ∈
            pursuit.advance t (pursuit.gains t) :=
        exists_leastOfEach (List.mem_flatMap.2 ⟨_, listed, List.mem_map.2 ⟨_, step, rfl⟩⟩)
      refine ⟨_, _, _, by rw [gains, Nat.fold_succ]; exact listed, ?_, steps t, fun early i => ?_⟩
      · refine Nat.le_trans cheaper
          (Nat.add_le_add cheap (Nat.mul_le_mul_right _ (weigh_mono fun i => ?_)))
        have := knows i
        simp only [testBit_without, Nat.testBit_and, Nat.testBit_or] at this ⊢
        grind
      · have old := knows i
        have new := foresees t early i
        simp only [met, Nat.testBit_and, Nat.testBit_or] at old new ⊢
        grind
  obtain ⟨_, _, gained, listed, cheap, _⟩ := covered rounds (Nat.le_refl _)
  exact Nat.le_trans (List.min?_getD_le_of_mem (List.mem_map.2 ⟨_, listed, rfl⟩)) cheap

/-- With these prices, the gain counts the weight that has met the walk, round after round. -/
theorem gain_eq {a b rounds : Nat} (prices : ∀ t, pursuit.price t = a * (rounds - (t + 1)) + b)
    (t : Nat) (le : t ≤ rounds) : (pursuit.gain walk t : Rat) =
      a * sumOf (List.range t) (fun s => weigh pursuit.weights (pursuit.met walk s)) +
        weigh pursuit.weights (pursuit.met walk t) * (a * (rounds - t : Nat) + b) := by
  induction t with
  | zero => simp [gain, met, Rat.add_zero]
  | succ t ih =>
    have ih := ih (by omega)
    rw [show rounds - t = rounds - (t + 1) + 1 by omega] at ih
    simp only [gain, met, weigh_union, sumOf_range_succ, prices, Rat.natCast_add,
      Rat.natCast_mul] at ih ⊢
    grind

end Pursuit

/-- The hunter's sequences, with their weights. -/
structure Hunts where
  weights : Array Nat
  sequences : Array (Array (List Nat))
  rounds : Nat
  positive : 0 < rounds

namespace Hunts
variable {game : Variant Nat} (board : Board game) (hunts : Hunts)

def indices : List Nat := List.range hunts.sequences.size

def checks (i : Nat) : Sequence Nat := fun t => (hunts.sequences.getD i #[]).getD t []

def weight : Nat := total hunts.indices (hunts.weights.getD · 0)

def stage : Stage :=
  ⟨mixOf hunts.indices (fun i => hunts.weights.getD i 0) hunts.checks, hunts.rounds, hunts.positive⟩

/-- For each time and hole, the sequences that check it. -/
def hitTable : Array (Array Nat) :=
  tabulate hunts.rounds fun t =>
    let checking := invert board.holes hunts.indices (hunts.checks · t)
    tabulate board.holes fun hole => maskOf (checking.getD hole [])

/-- For each time and state, the sequences that could meet the walk later. Time runs backwards. -/
def aheadTable (hits : Nat → Nat → Nat) : Array (Array Nat) :=
  List.toArray <| (List.range hunts.rounds).scanl (init := #[]) fun later i =>
    tabulate board.size fun state =>
      unionOf (board.moves state) fun next => hits (hunts.rounds - 1 - i) next ||| later.getD next 0

def pursuit (firsts : List Nat) (a b : Nat) : Pursuit :=
  let hitTable := hunts.hitTable board
  let hits (t state : Nat) := (hitTable.getD t #[]).getD (holeAt game state) 0
  let aheadTable := hunts.aheadTable board hits
  { weights := hunts.weights
    next := fun t state => if t = 0 then firsts else board.moves state
    hits
    ahead := fun t state => (aheadTable.getD (hunts.rounds - 1 - t) #[]).getD state 0
    price := fun t => a * (hunts.rounds - (t + 1)) + b }

/-- The most that a walk from one of the `firsts` can make of `a * lasts + b * outlasts`. -/
def worst (firsts : List Nat) (a b : Nat) : Rat :=
  a * hunts.rounds + b - (hunts.pursuit board firsts a b).leastGain hunts.rounds / hunts.weight

variable {firsts : List Nat} {a b : Nat} {walk : Nat → Nat}

theorem aheadTable_spec {hits : Nat → Nat → Nat} {t state next : Nat} (early : t + 1 < hunts.rounds)
    (inside : state < board.size) (move : game.Move state next) :
    let ahead (t state : Nat) :=
      ((hunts.aheadTable board hits).getD (hunts.rounds - 1 - t) #[]).getD state 0
    Inside (hits (t + 1) next ||| ahead (t + 1) next) (ahead t state) := by
  obtain ⟨i, same⟩ : ∃ i, hunts.rounds - 1 - (t + 1) = i := ⟨_, rfl⟩
  have row : (hunts.aheadTable board hits).getD (i + 1) #[] = tabulate board.size fun state =>
      unionOf (board.moves state) fun next =>
        hits (t + 1) next ||| ((hunts.aheadTable board hits).getD i #[]).getD next 0 := by
    simp only [aheadTable, Array.getD_eq_getD_getElem? (d := (#[] : Array Nat)),
      List.getElem?_toArray]
    rw [List.getElem?_succ_scanl, List.getElem?_range (by omega),
      List.getElem?_eq_getElem (by simp; omega)]
    simp only [Option.bind_some, Option.map_some, Option.getD_some,
      show hunts.rounds - 1 - i = t + 1 by omega]
  simp only [show hunts.rounds - 1 - t = i + 1 by omega, same, row, getD_tabulate, if_pos inside]
  exact fun _ bit => testBit_unionOf.2 ⟨next, board.mem_moves.2 move, bit⟩

theorem chance_free (housed : board.Housed) (heavy : 0 < hunts.weight) (roams : board.Roams walk)
    {t : Nat} (early : t ≤ hunts.rounds) : hunts.stage.mix.chance (game.Free · walk t) =
      1 - weigh hunts.weights ((hunts.pursuit board firsts a b).met walk t) / hunts.weight := by
  generalize same : (hunts.pursuit board firsts a b).met walk t = met
  have spec (i : Nat) :
      met.testBit i ↔ i ∈ hunts.indices ∧ ¬ game.Free (hunts.checks i) walk t := by
    have hit (s : Nat) (lt : s < t) : ((hunts.pursuit board firsts a b).hits s (walk s)).testBit i ↔
        i ∈ hunts.indices ∧ game.In (walk s) (hunts.checks i s) := by
      obtain ⟨real, inside⟩ := housed.holeAt_spec (roams s).1
      simp only [pursuit, hitTable, getD_tabulate, show s < hunts.rounds by omega, real, if_true,
        testBit_maskOf, decide_eq_true_eq, mem_invert, true_and, inside]
    rw [← same, Pursuit.testBit_met, Variant.Free]
    grind
  have split (items : List Nat) (real : ∀ i ∈ items, i ∈ hunts.indices) :
      sumOf items (fun i => hunts.weights.getD i 0 * ind (game.Free (hunts.checks i) walk t)) =
        (total items (hunts.weights.getD · 0) : Nat) -
          (total (items.filter met.testBit) (hunts.weights.getD · 0) : Nat) := by
    induction items with
    | nil => simp; grind
    | cons i items ih =>
      rw [sumOf_cons, ih fun j h => real j (.tail _ h), List.filter_cons]
      by_cases free : game.Free (hunts.checks i) walk t
      · rw [if_neg (by simp [spec, free]), ind_pos free, total_cons, Rat.natCast_add]
        grind
      · rw [if_pos ((spec i).2 ⟨real i (.head _), free⟩), ind_neg free, total_cons, total_cons,
          Rat.natCast_add, Rat.natCast_add]
        grind
  have heavy := Rat.natCast_pos.2 heavy
  rw [stage, chance_mixOf, split _ fun _ => id, ← cast_total, ← weight, total_eq,
    ← weigh_eq_sum (set := met) (holes := hunts.indices.filter met.testBit)
      (List.nodup_range.filter _) (by grind)]
  grind

theorem le_worst (housed : board.Housed) (heavy : 0 < hunts.weight) (roams : board.Roams walk)
    (begins : walk 0 ∈ firsts) (a b : Nat) :
    a * lasts game hunts.stage walk + b * outlasts game hunts.stage walk ≤
      hunts.worst board firsts a b := by
  have least := (hunts.pursuit board firsts a b).leastGain_le walk (rounds := hunts.rounds) begins
    (fun t => board.mem_moves.2 (roams t).2)
    fun t early => hunts.aheadTable_spec board early (roams t).1 (roams t).2
  have least := div_le_div (Rat.natCast_le_natCast.2 least) (Rat.natCast_pos.2 heavy)
  rw [Pursuit.gain_eq _ _ (a := a) (b := b) (rounds := hunts.rounds) (fun _ => rfl) _
    (Nat.le_refl _), Nat.sub_self, show (hunts.pursuit board firsts a b).weights = hunts.weights
    from rfl] at least
  have free {t : Nat} := hunts.chance_free (firsts := firsts) (a := a) (b := b) (t := t) board
    housed heavy roams
  have summed (n : Nat) (le : n ≤ hunts.rounds) :
      sumOf (List.range n) (fun t => hunts.stage.mix.chance (game.Free · walk t)) = n -
        sumOf (List.range n) (fun s => weigh hunts.weights
          ((hunts.pursuit board firsts a b).met walk s)) / hunts.weight := by
    induction n with
    | zero => simp; grind
    | succ n ih =>
      rw [sumOf_range_succ, sumOf_range_succ, ih (by omega), free (by omega), Rat.natCast_add]
      grind
  rw [lasts, outlasts, show hunts.stage.rounds = hunts.rounds from rfl, summed _ (Nat.le_refl _),
    free (Nat.le_refl _), worst]
  grind

end Hunts

end Bunny.Checker
