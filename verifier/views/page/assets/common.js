// The page's data, and small helpers. Names reach the document as text only, never as markup.
//
// All the scripts are joined into one, in the order that document.py gives, so they share their
// top-level names. content.py makes the `data`. A hole is always its index in `game.names`.

const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const game = data.game;
const everyHole = [...game.names.keys()];
// The holes from left to right in the diagram, and along a line.
const holeOrder = game.chain ?? everyHole;
// For each hole, its place in that order.
const placeOf = [];
holeOrder.forEach((hole, place) => (placeOf[hole] = place));

const clamp = (least, value, most) => Math.max(least, Math.min(value, most));
const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

// The middle is left out, since names often differ only at their end.
function shortened(name, most) {
  if (name.length <= most) return name;
  const letters = Array.from(new Intl.Segmenter().segment(name), (part) => part.segment);
  if (letters.length <= most) return name;
  const kept = Math.floor((most - 1) / 2);
  return [...letters.slice(0, most - 1 - kept), "…", ...letters.slice(-kept)].join("");
}

const MOST_LISTED_HOLES = 6;
const LONGEST_LISTED_NAME = 40;

// The names of these holes, as in "2, 3 and 5".
function listed(holes) {
  const shown = holes.slice(0, MOST_LISTED_HOLES);
  const names = shown.map((hole) => shortened(game.names[hole], LONGEST_LISTED_NAME));
  if (holes.length > names.length) names.push(`${number(holes.length - names.length)} more`);
  return new Intl.ListFormat("en-GB").format(names);
}

// The chance is above 0. It is never rounded to 0%, nor to 100% unless it is certain.
function percent(chance) {
  if (chance < 0.001) return "<0.1%";
  if (chance > 0.99 && chance < 1 - 1e-12) return ">99%";
  const roundsToLessThanTenPercent = chance < 0.0995;
  return `${(100 * chance).toFixed(roundsToLessThanTenPercent ? 1 : 0)}%`;
}

// Put the text on the clipboard. The result is false if the browser refuses.
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
