// Joins the form, the address and the engine. No script here knows any rule of the game.

import { showAnswer, showCommand, showExplanation } from "./answer.js";
import { $, download } from "./dom.js";
import { startDrawing } from "./drawing.js";
import { Engine } from "./engine.js";
import { addressOfForm, fillForm, fromBase64, openFile, questionOfForm, showForm } from "./form.js";
import { beginProgress, endProgress, noteProgress, progressSoFar } from "./progress.js";

const MILLISECONDS_AFTER_TYPING = 80;
const ACTIVITIES = {
  "": "Verifying",
  odds: "Working out the odds",
  prove: "Proving",
  search: "Searching",
  duel: "Solving the duel",
  play: "Setting up the game",
};

const fields = $("question").elements;
const examples = [...$("examples").querySelectorAll("a")];
const engine = new Engine();
// The question that was last asked, and its command and its reply once they have come.
let question = null;
let command = null;
let reply = null;
let typing = null;

// Resolves to null if another question, or Stop, comes first.
async function request(want, activity) {
  beginProgress(activity);
  const answered = await engine.ask({ question, want }, (event) => {
    noteProgress(event);
    command = event.command ?? command;
    if (event.command) showCommand(command);
  });
  if (!answered) return null;
  endProgress();
  if (!answered.failure) return answered;
  const notice = `Python has stopped in this browser: ${answered.failure}. Press the button to try again.`;
  return { notice, command };
}

function forgetQuestion() {
  clearTimeout(typing);
  engine.drop();
  question = command = reply = null;
  $("answer").ariaBusy = "true";
  $("kept").textContent = "";
}

async function ask() {
  forgetQuestion();
  question = questionOfForm();
  const answered = await request("answer", ACTIVITIES[fields.ask.value]);
  if (!answered) return;
  reply = answered;
  showAnswer(reply);
  explainIfOpen();
}

async function explainIfOpen() {
  if (!$("explanation").open || !reply?.canExplain || $("paragraphs").hasChildNodes()) return;
  showExplanation([{ text: "Working it out…" }]);
  const answered = await request("explanation", "Explaining");
  showExplanation(answered ? (answered.explanation ?? [{ text: answered.notice }]) : []);
}

function markExample() {
  for (const example of examples) example.ariaCurrent = example.hash === addressOfForm() ? "true" : null;
}

// Typing changes the current entry of the history. Back then undoes a button or an example.
function writeAddress(method) {
  if (location.hash !== addressOfForm()) history[method](null, "", addressOfForm());
  markExample();
}

function readAddress() {
  const lost = fillForm(location.hash || examples[0].hash);
  markExample();
  if (!lost.length) return ask();
  forgetQuestion();
  endProgress();
  const names = lost.join(", ").slice(0, 200);
  showAnswer({ notice: `This link is damaged, or asks for what this playground does not have: ${names}. Press a button to ask without that.` });
}

function edited() {
  showForm();
  const isSameQuestion = JSON.stringify(questionOfForm()) === JSON.stringify(question);
  if (isSameQuestion) clearTimeout(typing);
  else forgetQuestion();
  typing = setTimeout(() => {
    writeAddress("replaceState");
    if (!isSameQuestion) ask();
  }, MILLISECONDS_AFTER_TYPING);
}

function askNow(what) {
  fields.ask.value = what;
  showForm();
  writeAddress("pushState");
  ask();
}

async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    $("kept").textContent = `The ${what} is copied.`;
  } catch {
    $("kept").textContent = `This browser does not let the page copy. Please copy the ${what} yourself.`;
  }
}

async function takeFile(file) {
  if (!file) return;
  await openFile(file);
  askNow(fields.ask.value);
}

$("question").addEventListener("input", ({ target }) => {
  if (target === $("file-picker")) return;
  if (target === $("kinds")) fields.board.value = target.value;
  if (target === fields.strategy) fields.ask.value = "";
  edited();
});
$("question").addEventListener("submit", (event) => event.preventDefault());
for (const button of $("asks").children) button.addEventListener("click", () => askNow(button.value));

$("open-file").addEventListener("click", () => $("file-picker").click());
$("file-picker").addEventListener("change", async ({ target }) => {
  await takeFile(target.files[0]);
  // So that the same file, once mended, can be opened again.
  target.value = "";
});
$("board-part").addEventListener("dragover", (event) => event.preventDefault());
$("board-part").addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  takeFile(event.dataTransfer.files[0]);
});

$("stop").addEventListener("click", () => {
  engine.stop();
  endProgress();
  // If only a proof or an explanation was under way, the answer stands.
  if (reply) return;
  const notice = progressSoFar() && `So far: ${progressSoFar()}.`;
  showAnswer({ sentence: "Stopped.", notice, command });
});
$("explanation").addEventListener("toggle", explainIfOpen);
$("use-sequence").addEventListener("click", () => {
  if (!reply) return;
  Object.assign(fields.strategy, { value: reply.sequence }).focus();
  askNow("");
});
$("download-proof").addEventListener("click", async () => {
  if (!reply) return;
  $("kept").textContent = "Writing the proof…";
  const answered = await request("proof", "Writing the proof");
  if (answered?.proof) download("proof.json", answered.proof);
  $("kept").textContent = answered ? (answered.notice ?? "To check it: bunny check proof.json") : "";
});
$("download-board").addEventListener("click", () => {
  if (reply) download(question.file, fromBase64(question.data));
});
$("copy-link").addEventListener("click", () => copy(new URL(addressOfForm(), location).href, "link"));
$("copy-command").addEventListener("click", () => copy($("command").textContent, "command"));

addEventListener("hashchange", readAddress);
startDrawing(edited);
readAddress();
