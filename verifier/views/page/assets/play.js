// The page as a game.

for (const part of document.querySelectorAll("[data-play]")) part.hidden = false;

const stage = new Stage(check);
let hunt = new Hunt();
// The checks of the round in progress.
let pending = [];
let watching = false;

function check(hole) {
  // A click on a replay or on an earlier round only returns to the present.
  if (!watching && stage.at === stage.last && !hunt.won) {
    pending = pending.includes(hole)
      ? pending.filter((other) => other !== hole)
      : [...pending, hole];
    if (pending.length === game.checks) return endRound();
  }
  showGame();
}

function endRound() {
  hunt.play(pending);
  pending = [];
  showGame();
}

function undo() {
  if (pending.length) pending.pop();
  else hunt.undo();
  showGame();
}

function restart() {
  [hunt, pending] = [new Hunt(), []];
  showGame();
}

function showGame() {
  const played = hunt.rounds.length;
  const scene = {
    hunt,
    frames: played + 1,
    pending,
    walk: [],
    ending: hunt.won ? victory() : invitation(),
  };
  if (hunt.won) Object.assign(scene, { walk: hunt.walk(), walkLabel: "the bunny caught last" });
  setWatching(false);
  stage.show(scene, played);
  $("end-round").textContent = pending.length ? "End round" : "Wait";
  showCommand(hunt.rounds);
}

function invitation() {
  const title = `${hunt.rounds.length ? "Miss. " : ""}Round ${number(hunt.rounds.length + 1)}.`;
  const left = game.checks - pending.length;
  if (pending.length) return [title, `Pick up to ${number(left)} more, or end the round.`];
  return [
    title,
    left === 1 ? "Pick a hole to check." : `Pick up to ${number(left)} holes to check.`,
  ];
}

function victory() {
  const [played, best] = [hunt.rounds.length, data.hunt?.rounds.length ?? Infinity];
  let remark = data.shortest ? "No sequence is shorter." : "The search found none shorter.";
  if (played > best) remark = `It can be done in ${number(best)}.`;
  return [`Caught in ${counted(played, "round")}!`, "The reachable set is empty.", remark];
}

function watch(scene) {
  setWatching(true);
  stage.show(scene);
  if (scene.frames > 1 && !matchMedia("(prefers-reduced-motion: reduce)").matches) stage.run();
}

function setWatching(value) {
  const focused = document.activeElement;
  watching = value;
  $("back").hidden = !watching;
  if (focused === $("back") && !watching) $("end-round").focus();
  const begun = hunt.rounds.length + pending.length > 0;
  enable("end-round", !watching && !hunt.won);
  enable("undo", !watching && begun);
  enable("restart", begun);
  enable("give-up", hunt.rounds.length > 0 && !hunt.won);
}

onPress("end-round", endRound);
onPress("undo", undo);
onPress("restart", restart);
onPress("back", showGame);
onPress("give-up", () => {
  const title = "The bunny that beat you: round";
  watch({ hunt, frames: hunt.rounds.length, walk: hunt.walk(), walkLabel: "an escape", title });
});
onPress("solution", () => watch({ ...sceneOf(data.hunt), title: "Solution: round" }));
onKey(document, { e: () => $("end-round").click(), u: () => $("undo").click() });

$("solution").hidden = !data.hunt;
$("solution").textContent = data.shortest ? "Watch the shortest solution" : "Watch a solution";
showGame();
