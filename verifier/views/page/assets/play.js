// The page as a game.

for (const part of document.querySelectorAll("[data-play]")) part.hidden = false;
$("facts-title").textContent = "This game";

let player = new Player();
// The game that Restart put aside. Undo brings it back.
let putAside = null;
// "solution" or "escape" during a replay, and otherwise null.
let watching = null;

// The player's own game, as a scene. stage.js says what a scene has.
function gameScene(remark) {
  const { hunt, pending } = player;
  const walk = hunt.won ? hunt.walk() : [];
  return {
    hunt,
    frames: hunt.rounds.length + 1,
    pending,
    barred: (hole) => player.isTooFar(hole),
    huntersAt: (at) => player.huntersAt(at),
    walk,
    walkLabel: "the bunny caught last",
    describe: (at) => {
      const sentences = describeRound("Round", at, hunt.rounds.length, hunt.rounds[at], walk[at]);
      return [...sentences, "Pick any hole to return to the present."];
    },
    ending: hunt.won ? victory() : invitation(remark),
  };
}

function currentScene(remark) {
  if (watching === "solution") return new Replay(data.hunt, data.hunt.walks[0], "Solution: round");
  if (watching !== "escape") return gameScene(remark);
  const hunters = game.hunterMoves && { placings: player.picks };
  const played = { rounds: player.hunt.rounds, walkLabel: "an escape", hunters };
  return new Replay(played, { states: player.hunt.walk() }, "The bunny that beat you: round");
}

// The title and the sentences that ask for the player's next move.
function invitation(remark) {
  const { rounds } = player.hunt;
  let outcome = "";
  if (rounds.length) outcome = rounds.at(-1).length ? "Miss. " : "You waited. ";
  const sentences = [`${outcome}Round ${number(rounds.length + 1)}.`];
  if (remark) sentences.push(remark);
  sentences.push(whatToPick());
  if (putAside && !player.hasBegun) sentences.push("Undo brings your last game back.");
  return sentences;
}

function whatToPick() {
  const picked = player.pending.length;
  if (game.hunterMoves) {
    const hunter = game.checks === 1 ? "the hunter" : `hunter ${picked + 1}`;
    if (player.hunterToMove === undefined) return `Pick where ${hunter} starts.`;
    return `Pick where ${hunter} goes from ${listed([player.hunterToMove])}.`;
  }
  const left = game.checks - picked;
  if (picked) return `Pick up to ${number(left)} more, or end the round.`;
  return left === 1 ? "Pick a hole to check." : `Pick up to ${number(left)} holes to check.`;
}

function victory() {
  const played = player.picks.length;
  const best = data.hunt?.rounds.length ?? Infinity;
  let remark = data.shortest ? "No sequence is shorter." : "The search found none shorter.";
  if (played > best) remark = `It can be done in ${number(best)}.`;
  return [`Caught in ${counted(played, "round")}!`, "The reachable set is empty.", remark];
}

const canGiveUp = () => player.hasBegun && player.canEndRound;
// A replay begins at its start, and a game is shown as it stands.
const usualFrame = () => (watching ? 0 : player.picks.length);

function showControls() {
  const hadFocus = document.activeElement === $("back");
  $("back").hidden = !watching;
  $("end-round").hidden = Boolean(watching);
  if (hadFocus && !watching) $("end-round").focus();
  const pass = game.hunterMoves ? "Stay" : "Wait";
  $("end-round").textContent = player.pending.length ? "End round" : pass;
  enable("end-round", !watching && player.canEndRound);
  enable("undo", !watching && (player.hasBegun || putAside !== null));
  enable("restart", player.hasBegun);
  enable("give-up", canGiveUp());
  const isSolution = watching === "solution";
  $("command-title").textContent = isSolution ? "Verify the solution" : "Verify your sequence";
  showCommand(isSolution ? data.hunt.rounds : player.hunt.rounds);
}

// Show the replay "solution" or "escape", or else the player's game with perhaps a remark.
function show(replay = null, remark = "") {
  watching = replay;
  $("notice").hidden = true;
  showControls();
  stage.show(currentScene(remark), usualFrame());
}

function watch(replay) {
  address.keep();
  show(replay);
  stage.follow();
  stage.bringIntoView();
  if (stage.last > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches) stage.run();
}

const DOUBLE_CLICK = "A double click counts once.";

function check(hole, event) {
  const isInThePresent = !watching && stage.at === stage.last;
  if (!isInThePresent) {
    // A click on a replay or on an earlier round only returns to the present.
    show();
  } else if (player.isTooFar(hole)) {
    show(null, `${listed([hole])} is too far: a hunter walks one step at most.`);
  } else if (isDoubleClick(event)) {
    show(null, DOUBLE_CLICK);
  } else {
    player.pick(hole);
    show();
  }
}

// The checks that are picked already are played, so the bunny must escape those too, if it can.
function giveUp() {
  if (player.pending.length) player.endRound();
  if (player.hunt.won) show();
  else watch("escape");
}

function describeState() {
  const id = player.hasBegun ? data.gameId : "";
  return { game: id, ...player.texts, watch: watching, ...stage.settings(usualFrame()) };
}

// The game in the address, or null if it is not a game of this page.
function playerFrom(settings) {
  const played = settings.get("played") ?? "";
  const picked = settings.get("picked") ?? "";
  const isOfAnotherGame = Boolean(played || picked) && settings.get("game") !== data.gameId;
  return isOfAnotherGame ? null : Player.from(played, picked);
}

function restoreState(settings) {
  const restored = playerFrom(settings);
  player = restored ?? new Player();
  putAside = null;
  watching = null;
  const hasAnEscape = player.picks.length > 0 && !player.hunt.won;
  if (settings.get("watch") === "solution" && data.hunt) watching = "solution";
  if (settings.get("watch") === "escape" && hasAnEscape) watching = "escape";
  $("notice").hidden = restored !== null;
  showControls();
  stage.restore(settings, currentScene(), usualFrame());
  // Moves that do not fit this game stay in the address, since they may belong to another page.
  if (!restored) address.leaveAlone();
}

const address = new Address(describeState, restoreState);
const stage = new Stage(() => address.save(), check);

onPress("end-round", (event) => {
  if (isDoubleClick(event)) {
    show(null, DOUBLE_CLICK);
  } else {
    player.endRound();
    show();
  }
});
onPress("undo", () => {
  if (player.hasBegun) {
    player.undo();
  } else {
    player = putAside;
    putAside = null;
  }
  show();
});
onPress("restart", () => {
  address.keep();
  putAside = player;
  player = new Player();
  show();
});
onPress("back", () => show());
onPress("give-up", giveUp);
onPress("solution", () => watch("solution"));
onKey(document, { e: () => $("end-round").click(), u: () => $("undo").click() });

$("solution").hidden = !data.hunt;
address.read();
