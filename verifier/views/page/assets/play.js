// The page as a game.

for (const part of document.querySelectorAll("[data-play]")) part.hidden = false;

let player = new Player();
// The game that Restart put aside. Undo brings it back.
let putAside = null;
// "solution" or "escape" during a replay, and otherwise null.
let watching = null;

// The player's own game, as a scene. stage.js says what a scene has.
function gameScene() {
  const { hunt, pending } = player;
  const walk = hunt.won ? hunt.walk() : [];
  return {
    hunt,
    frames: hunt.rounds.length + 1,
    pending,
    barred: (hole) => player.isTooFar(hole),
    walk,
    walkLabel: "the bunny caught last",
    describe: (at) => {
      const sentences = describeRound("Round", at, hunt.rounds.length, hunt.rounds[at], walk[at]);
      return [...sentences, "Pick any hole to return to the present."];
    },
    ending: hunt.won ? victory() : invitation(),
  };
}

function currentScene() {
  if (watching === "solution") return new Replay(data.hunt, data.hunt.walks[0], "Solution: round");
  if (watching !== "escape") return gameScene();
  const played = { rounds: player.hunt.rounds, walkLabel: "an escape" };
  return new Replay(played, { states: player.hunt.walk() }, "The bunny that beat you: round");
}

// The title and the sentences that ask for the player's next move.
function invitation() {
  const { rounds } = player.hunt;
  let outcome = "";
  if (rounds.length) outcome = rounds.at(-1).length ? "Miss. " : "You waited. ";
  const sentences = [`${outcome}Round ${number(rounds.length + 1)}.`, whatToPick()];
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

const canGiveUp = () => player.picks.length > 0 && !player.hunt.won;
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

// Show the replay "solution" or "escape", or else the player's game.
function show(replay = null) {
  watching = replay;
  $("notice").hidden = true;
  showControls();
  stage.show(currentScene(), usualFrame());
}

function watch(replay) {
  address.keep();
  show(replay);
  stage.follow();
  stage.bringIntoView();
  if (stage.last > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches) stage.run();
}

function check(hole) {
  // A click on a replay or on an earlier round only returns to the present.
  if (!watching && stage.at === stage.last) player.pick(hole);
  show();
}

function describeState() {
  return { ...player.texts, watch: watching, ...stage.settings(usualFrame()) };
}

function restoreState(settings) {
  const restored = Player.from(settings.get("played") ?? "", settings.get("picked") ?? "");
  player = restored ?? new Player();
  putAside = null;
  watching = null;
  if (settings.get("watch") === "solution" && data.hunt) watching = "solution";
  if (settings.get("watch") === "escape" && canGiveUp()) watching = "escape";
  $("notice").hidden = restored !== null;
  showControls();
  stage.restore(settings, currentScene(), usualFrame());
  // Moves that do not fit this game stay in the address, since they may belong to another page.
  if (!restored) address.leaveAlone();
}

const address = new Address(describeState, restoreState);
const stage = new Stage(() => address.save(), check);

onPress("end-round", (event) => {
  if (isRepeatedClick(event)) return;
  player.endRound();
  show();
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
onPress("give-up", () => watch("escape"));
onPress("solution", () => watch("solution"));
onKey(document, { e: () => $("end-round").click(), u: () => $("undo").click() });

$("solution").hidden = !data.hunt;
$("solution").textContent = data.shortest ? "Watch the shortest solution" : "Watch a solution";
address.read();
