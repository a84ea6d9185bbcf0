import Bunny.Invariants.Check

/-!
# What the check of an invariant computes is true of walks
-/

namespace Bunny.Invariants

variable {setting : Setting} {checks : Sequence Int} {N t : Nat} {n j : Int} {region : Region}
  {state : State}

/-- The state is true at time `t`. -/
structure Sound (setting : Setting) (checks : Sequence Int) (N : Nat) (n j : Int) (state : State)
    (t : Nat) : Prop where
  reachable : ∀ walk, (setting.arena.game N).Walk checks walk →
    (∀ s, s < t → ¬ (setting.arena.game N).Caught checks walk s) →
    Among state.zones setting.q n j (walk t)
  checked : ∀ age, ∀ zone ∈ state.checked.getD age [], ∀ x, zone.Spans n j x →
    age < t ∧ x ∈ checks (t - 1 - age)

/-- N is the one that `n` stands for. -/
structure Fits (setting : Setting) (N : Nat) (n : Int) : Prop where
  has : setting.region.Has n 0
  size : (setting.first : Int) + setting.modulus * n = N

/-- Every bunny is caught within the bound. -/
def Wins (arena : Arena) (bound : Bound) (checks : Sequence Int) (N : Nat) : Prop :=
  ∃ rounds, bound.Allows N rounds ∧ (arena.game N).CatchesWithin checks rounds

theorem Fits.value_size (fits : Fits setting N n) (j : Int) : setting.size.value n j = N := by
  simpa [Setting.size, Affine.value] using fits.size

theorem Sound.implies {claimed : State} (sound : Sound setting checks N n j state t)
    (has : region.Has n j) (h : setting.implies region state claimed) :
    Sound setting checks N n j claimed t := by
  simp only [Setting.implies, Bool.and_eq_true, List.all_eq_true, List.any_eq_true] at h
  refine ⟨fun walk legal missed => ?_, fun age zone listed x spans => ?_⟩
  · obtain ⟨zone, listed, inside⟩ := sound.reachable walk legal missed
    obtain ⟨outer, listed, all⟩ := h.1 zone listed
    exact ⟨outer, listed, inside.mono has all⟩
  · have young : age < claimed.checked.length := by
      false_or_by_contra
      simp [List.getElem?_eq_none (show claimed.checked.length ≤ age by omega)] at listed
    obtain ⟨outer, listed, all⟩ := h.2 age (List.mem_range.2 young) zone listed
    exact sound.checked age outer listed x (spans.mono has all)

theorem Zone.spans_atJ {zone : Zone} {g : Affine} {x : Int} :
    (zone.atJ g).Spans n j x ↔ zone.Spans n (g.value n j) x := by
  simp [Zone.atJ, Zone.Spans]

theorem sound_atJ {g : Affine} : Sound setting checks N n j (state.atJ g) t ↔
    Sound setting checks N n (g.value n j) state t := by
  have among x : Among (state.atJ g).zones setting.q n j x ↔
      Among state.zones setting.q n (g.value n j) x := by
    simp only [Among, State.atJ, List.mem_map, Zone.Has]
    constructor
    · rintro ⟨_, ⟨zone, listed, rfl⟩, h⟩
      exact ⟨zone, listed, Zone.spans_atJ.1 h.1, by simpa [Zone.atJ] using h.2⟩
    · rintro ⟨zone, listed, h⟩
      exact ⟨_, ⟨zone, listed, rfl⟩, Zone.spans_atJ.2 h.1, by simpa [Zone.atJ] using h.2⟩
  have aged age : (state.atJ g).checked.getD age [] = (state.checked.getD age []).map (·.atJ g) := by
    cases h : state.checked[age]? <;> simp [State.atJ, h]
  constructor <;> intro sound
  · refine ⟨fun walk a b => (among _).1 (sound.reachable walk a b), fun age zone listed x spans => ?_⟩
    exact sound.checked age _ (aged age ▸ List.mem_map_of_mem listed) x (Zone.spans_atJ.2 spans)
  · refine ⟨fun walk a b => (among _).2 (sound.reachable walk a b), fun age zone listed x spans => ?_⟩
    rw [aged] at listed
    obtain ⟨earlier, isEarlier, rfl⟩ := List.mem_map.1 listed
    exact sound.checked age earlier isEarlier x (Zone.spans_atJ.1 spans)

theorem Sound.afterRound {cuts : List Zone} (sound : Sound setting checks N n j state t)
    (fits : Fits setting N n) (has : region.Has n j)
    (suits : setting.arena.suits region setting.size)
    (real : ∀ zone ∈ cuts, ∀ x, zone.Spans n j x → x ∈ checks t) :
    Sound setting checks N n j (setting.afterRound region state cuts) (t + 1) := by
  have checked : ∀ age, ∀ zone ∈ (cuts :: state.checked).getD age [], ∀ x, zone.Spans n j x →
      age < t + 1 ∧ x ∈ checks (t + 1 - 1 - age) := by
    intro age zone listed x spans
    cases age with
    | zero => exact ⟨by omega, real zone listed x spans⟩
    | succ age =>
      have := sound.checked age zone listed x spans
      exact ⟨by omega, (show t - 1 - age = t + 1 - 1 - (age + 1) by omega) ▸ this.2⟩
  refine ⟨fun walk legal missed => ?_, checked⟩
  have hop {s} inside := Arena.move_hops suits has (fits.value_size j) inside (legal.2 s).1
  have inside s : IsHole N setting.arena.base (walk s) := by
    induction s with
    | zero => exact Arena.start_iff.1 legal.1
    | succ s ih => exact (hop ih).1
  obtain ⟨hop, isHop, source, lands⟩ := (hop (inside t)).2
  have free := missed t (by omega)
  have before := (sound.reachable walk legal fun s _ => missed s (by omega)).without has
    (cuts := cuts) fun cut listed spans => free (.inl (.inl ⟨_, real cut listed _ spans, rfl⟩))
  refine Among.without (before.bind fun zone h => ?_) has fun cut listed spans => ?_
  · obtain ⟨part, listed, h⟩ := (h.above has source.1).bind (y := walk (t + 1))
      (f := fun upper => (upper.below region setting.q hop.source.high).flatMap
        fun part => [part.moved hop.shift])
      fun upper h => (h.below has source.2).bind fun part h =>
        ⟨_, List.mem_singleton_self _, lands ▸ h.moved hop.shift⟩
    exact ⟨part, List.mem_flatMap.2 ⟨hop, isHop, listed⟩, h⟩
  · obtain ⟨age, young, listed⟩ := List.mem_flatMap.1 listed
    have young : age < (setting.arena.game N).poison := List.mem_range.1 young
    have poisoned := checked age cut listed _ spans
    exact free (.inr ⟨_, by omega, by omega, _, poisoned.2, rfl⟩)

theorem Sound.follows {after : List State} {rounds : List (Affine × List Part)}
    (sound : Sound setting checks N n j state t) (fits : Fits setting N n) (has : region.Has n j)
    (h : setting.follows region state after rounds)
    (plays : Plays checks t (rounds.map fun round => holesOf N (round.1.value n j) round.2)) :
    Sound setting checks N n j (after.getLastD state) (t + after.length) := by
  induction after generalizing state rounds t with
  | nil => exact sound
  | cons next after ih =>
    obtain _ | ⟨⟨i, parts⟩, rounds⟩ := rounds
    · cases h
    simp only [Setting.follows, Bool.and_eq_true] at h
    obtain ⟨⟨⟨suits, exact⟩, implies⟩, rest⟩ := h
    have sound := (sound.afterRound fits has suits fun zone listed x spans => by
      rw [plays.1, ← fits.value_size j]
      exact (mem_holesOf has exact).2 ⟨zone, listed, spans⟩).implies has implies
    rw [List.getLastD_cons, List.length_cons, Nat.add_comm _ 1, ← Nat.add_assoc]
    exact ih sound rest plays.2

theorem Sound.wins {time : Affine} (sound : Sound setting checks N n j state t)
    (fits : Fits setting N n) (empty : state.zones = []) (isTime : time.value n 0 = t)
    (h : setting.inTime time) : Wins setting.arena setting.bound checks N := by
  refine ⟨t, ?_, fun walk legal => ?_⟩
  · simp only [Setting.inTime, Bool.or_eq_true, Bool.and_eq_true, beq_iff_eq] at h
    rcases h with usual | ⟨⟨alone, fixed⟩, listed⟩
    · exact .inl (by simpa [isTime, fits.value_size] using fits.has.le usual)
    · have size := fits.size
      simp [alone] at size
      simp [Affine.value, fixed] at isTime
      exact .inr (by simpa [isTime, show setting.first = N by omega] using listed)
  · false_or_by_contra
    rename_i never
    obtain ⟨_, listed, _⟩ := sound.reachable walk legal fun s early caught => never ⟨s, early, caught⟩
    simp [empty] at listed

/-- The turns from any one on are played at their time. -/
theorem Plays.later {body : Body} {step i : Int} {a b total : Nat} (le : a + b ≤ total)
    (plays : Plays checks t (turnsFrom body N step i total)) :
    Plays checks (t + a * body.length) (turnsFrom body N step (i + step * a) b) := by
  obtain ⟨rest, rfl⟩ := Nat.exists_eq_add_of_le le
  rw [turnsFrom_add, turnsFrom_add, plays_append, plays_append, length_turnsFrom] at plays
  exact plays.1.2

theorem playTurns_sound {body : Body} {step : Int} {next : State → Affine → Bool}
    {stretches : List Stretch} {time i left : Affine} {total : Nat} (fits : Fits setting N n)
    (sound : Sound setting checks N n 0 state t) (isTime : time.value n 0 = t)
    (isLeft : left.value n 0 = total)
    (plays : Plays checks t (turnsFrom body N step (i.value n 0) total))
    (h : setting.playTurns body step next stretches state time i left)
    (afterwards : ∀ state (time : Affine), Sound setting checks N n 0 state (t + total * body.length) →
      time.value n 0 = (t + total * body.length : Nat) → next state time →
      Wins setting.arena setting.bound checks N) :
    Wins setting.arena setting.bound checks N := by
  induction stretches generalizing state time i left t total with
  | nil =>
    simp only [Setting.playTurns, Bool.and_eq_true] at h
    obtain rfl : total = 0 := by simpa [isLeft] using fits.has.le h.1
    exact afterwards state time (by simpa using sound) (by simpa using isTime) h.2
  | cons stretch stretches ih =>
    obtain ⟨lastJ, turns, before, after⟩ := stretch
    simp only [Setting.playTurns, Bool.and_eq_true, Bool.or_eq_true, beq_iff_eq] at h
    obtain ⟨⟨⟨⟨⟨some, enough⟩, enters⟩, follows⟩, again⟩, rest⟩ := h
    obtain ⟨last, isLast⟩ := Int.eq_ofNat_of_zero_le (by simpa using fits.has.le some)
    have enough : (last + 1) * turns ≤ total := by
      have := fits.has.le enough
      simp only [Affine.value_times, Affine.value_shift, isLast, isLeft] at this
      rw [Nat.mul_comm]
      exact_mod_cast this
    have has (k : Nat) (le : k ≤ last) : (setting.region lastJ).Has n k :=
      ⟨fits.has.1, fits.has.2.1, by omega, by simp only [Setting.region]; omega⟩
    have whole (k : Nat) (le : k ≤ last) : k * after.length = k * turns * body.length := by
      rcases again with rfl | again
      · simp [show k = 0 by simp at isLast; omega]
      · rw [again.1, Nat.mul_assoc]
    have block (k : Nat) (le : k ≤ last)
        (sound : Sound setting checks N n k before (t + k * after.length)) :
        Sound setting checks N n k (after.getLastD before) (t + (k + 1) * after.length) := by
      rw [Nat.succ_mul, ← Nat.add_assoc]
      refine sound.follows fits (has k le) follows ?_
      have fit := Nat.mul_le_mul_right turns (Nat.succ_le_succ le)
      rw [Nat.succ_mul k] at fit
      have plays := plays.later (a := k * turns) (b := turns) (Nat.le_trans fit enough)
      rw [value_symbolicTurns, whole k le]
      have once : lastJ = const 0 → k = 0 := by
        rintro rfl
        simp at isLast
        omega
      exact cast (by congr 2; simp only [Affine.value]; grind) plays
    have each (k : Nat) (le : k ≤ last) :
        Sound setting checks N n k before (t + k * after.length) := by
      induction k with
      | zero => simpa using sound.implies fits.has enters
      | succ k ih =>
        rcases again with rfl | again
        · simp at isLast
          omega
        have := sound_atJ.1 ((block k (by omega) (ih (by omega))).implies (has k (by omega)) again.2)
        exact cast (by congr 1; simp only [Affine.value]; omega) this
    have final := block last (Nat.le_refl _) (each last (Nat.le_refl _))
    have isTime' : (time.plus ((lastJ.shift 1).times after.length)).value n 0 =
        (t + (last + 1) * after.length : Nat) := by
      simp [isTime, isLast, Int.mul_comm]
    split at rest
    next empty => exact final.wins fits (List.isEmpty_iff.1 empty) isTime' rest
    next =>
      simp only [Bool.and_eq_true, beq_iff_eq] at rest
      obtain ⟨more, rfl⟩ := Nat.exists_eq_add_of_le enough
      have spent : (last + 1) * after.length = (last + 1) * turns * body.length := by
        rw [rest.1, Nat.mul_assoc]
      refine ih (total := more) (sound_atJ.2 (isLast ▸ final)) isTime' ?_ ?_ rest.2 ?_
      · simp only [Affine.value_minus, Affine.value_times, Affine.value_shift, isLast, isLeft]
        grind
      · rw [spent]
        refine cast ?_ (plays.later (a := (last + 1) * turns) (b := more) (Nat.le_refl _))
        congr 2
        simp only [Affine.value_plus, Affine.value_times, Affine.value_shift, isLast]
        grind
      · rwa [spent, Nat.add_assoc, ← Nat.add_mul]

theorem playLegs_sound {legs : List Leg} {stretches : List (List Stretch)} {time : Affine}
    (fits : Fits setting N n) (sound : Sound setting checks N n 0 state t)
    (isTime : time.value n 0 = t) (plays : Plays checks t (roundsOf N legs))
    (h : setting.playLegs legs stretches state time) :
    Wins setting.arena setting.bound checks N := by
  induction legs generalizing stretches state time t with
  | nil => simp [Setting.playLegs] at h
  | cons leg legs ih =>
    obtain _ | ⟨own, later⟩ := stretches
    · simp [Setting.playLegs] at h
    simp only [Setting.playLegs, Bool.and_eq_true, decide_eq_true_eq] at h
    obtain ⟨⟨⟨exactFirst, exactLast⟩, positive⟩, h⟩ := h
    have isFirst := Term.value_affine exactFirst n 0
    have isLast := Term.value_affine exactLast n 0
    rw [fits.value_size, value_of_const] at isFirst isLast
    rw [show roundsOf N (leg :: legs) = leg.rounds N ++ roundsOf N legs from rfl, plays_append,
      leg.rounds_eq, length_turnsFrom, ← isFirst, ← isLast] at plays
    generalize leg.first.affine setting.size (const 0) = first at *
    generalize leg.last.affine setting.size (const 0) = last at *
    have count {length : Affine} (steady : length.steady leg.stride)
        (isLength : length.value n 0 = (last.value n 0 - first.value n 0).natAbs) :
        ((length.over leg.stride).shift 1).value n 0 =
          ((last.value n 0 - first.value n 0).natAbs / leg.stride + 1 : Nat) := by
      rw [Affine.value_shift, Affine.value_over steady (by omega), isLength]
      rfl
    split at h <;> simp only [Bool.and_eq_true] at h
    next rising =>
      have rising := fits.has.le rising
      rw [if_pos rising] at plays
      exact playTurns_sound fits sound isTime (count h.1 (by simp; omega)) plays.1 h.2
        fun _ _ sound isTime => ih sound isTime plays.2
    next =>
      have falling := fits.has.le h.1
      rw [Affine.value_shift] at falling
      rw [if_neg (by omega)] at plays
      exact playTurns_sound fits sound isTime (count h.2.1 (by simp; omega)) plays.1 h.2.2
        fun _ _ sound isTime => ih sound isTime plays.2

theorem start_sound (fits : Fits setting N n) (positive : 0 < setting.q) :
    Sound setting checks N n 0 setting.start 0 := by
  refine ⟨fun walk legal _ => ?_, by simp [Setting.start]⟩
  obtain ⟨low, high⟩ := Arena.start_iff.1 legal.1
  obtain ⟨k, isK⟩ := Int.eq_ofNat_of_zero_le (show 0 ≤ walk 0 - setting.arena.base by omega)
  have highest : walk 0 ≤ (top setting.size setting.arena.base).value n 0 := by
    simp only [top, Affine.value_shift, fits.value_size]
    omega
  have split : (setting.q : Int) * (k / setting.q : Nat) + (k % setting.q : Nat) = k := by
    exact_mod_cast Nat.div_add_mod k setting.q
  have := Nat.mod_le k setting.q
  have inside : Zone.Has ⟨const (setting.arena.base + (k % setting.q : Nat)),
      top setting.size setting.arena.base⟩ setting.q n 0 (walk 0) :=
    ⟨⟨by simp only [value_of_const]; omega, highest⟩, (k / setting.q : Nat),
      by simp only [value_of_const]; omega⟩
  obtain ⟨zone, listed, h⟩ := (inside.unlessEmpty fits.has).bind fun _ h => h.below fits.has highest
  exact ⟨zone, List.mem_flatMap.2 ⟨_, List.mem_range.2 (Nat.mod_lt k positive), listed⟩, h⟩

theorem Loops.plays_legs (plan : Loops) (N : Int) :
    Plays (plan.sequence N) 0 (roundsOf N plan.legs) := by
  have same : repeating (roundsOf N plan.legs) (roundsOf N plan.cycle) = plan.sequence N := by
    unfold legs
    induction plan.turns with
    | zero => rfl
    | succ _ ih =>
      rw [← ih, Nat.repeat, roundsOf, List.map_append, List.flatten_append]
      exact repeating_unroll ..
  exact same ▸ plays_repeating [] _ _

/-- What `winsFrom` computes is true of walks. -/
theorem Loops.wins {plan : Loops} {arena : Arena} {bound : Bound} {q modulus first : Nat}
    {cases : List Case} (h : plan.winsFrom arena bound q modulus first cases) (n : Nat)
    (isSize : N = first + modulus * n) : Wins arena bound (plan.sequence N) N := by
  induction cases generalizing first n with
  | nil => cases h
  | cons case later ih =>
    obtain ⟨lastN, stretches⟩ := case
    simp only [winsFrom, Setting.wins, Bool.and_eq_true, decide_eq_true_eq] at h
    by_cases here : ∀ last, lastN = some last → n ≤ last
    · have fits : Fits ⟨arena, bound, q, first, if lastN = some 0 then 0 else modulus, lastN⟩ N n := by
        refine ⟨⟨by omega, fun last h => by have := here last h; omega, by omega, ?_⟩, ?_⟩
        · simp [Setting.region]
        · split
          next alone => simp [isSize, show n = 0 by have := here 0 alone; omega]
          next => simp [isSize]
      exact playLegs_sound fits (start_sound fits h.1.1) (by simp) (plan.plays_legs N) h.1.2
    · obtain _ | last := lastN
      · simp at here
      obtain ⟨more, rfl⟩ := Nat.exists_eq_add_of_le (show last + 1 ≤ n by simp at here; omega)
      exact ih h.2 more (by rw [isSize, Nat.mul_add modulus (last + 1), Nat.add_assoc])

theorem Wins.within {arena : Arena} {bound : Bound} {most : Nat} (wins : Wins arena bound checks N)
    (enough : ∀ rounds, bound.Allows N rounds → rounds ≤ most) :
    (arena.game N).CatchesWithin checks most := by
  obtain ⟨rounds, allowed, catches⟩ := wins
  exact fun walk legal => (catches walk legal).imp fun _ h =>
    ⟨Nat.lt_of_lt_of_le h.1 (enough rounds allowed), h.2⟩

end Bunny.Invariants
