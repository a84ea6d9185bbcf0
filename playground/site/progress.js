// The line that says what is being worked out, with its Stop button.

import { $ } from "./dom.js";

// Work that ends within this time shows no progress at all.
const QUIET_MILLISECONDS = 500;

let started = 0;
let ticker = null;
let activity = "";
let loading = null;
// The library's latest account of how far it has come.
let account = "";

export function beginProgress(words) {
  [activity, account, started] = [words, "", performance.now()];
  ticker ??= setInterval(showProgress, QUIET_MILLISECONDS);
}

export function noteProgress(event) {
  if ("loading" in event) loading = event.loading;
  account = event.progress ?? account;
  if (loading) showProgress();
}

export function endProgress() {
  clearInterval(ticker);
  ticker = null;
  if ($("progress").contains(document.activeElement)) {
    $("asks").querySelector("[aria-pressed=true]").focus();
  }
  $("progress").hidden = true;
}

export function progressSoFar() {
  return account;
}

function showProgress() {
  const seconds = Math.floor((performance.now() - started) / 1000);
  const words = loading ? `Loading ${loading}…` : `${activity}…`;
  $("progress").hidden = false;
  // A screen reader reads this out whenever it is set.
  if ($("progress-text").textContent !== words) $("progress-text").textContent = words;
  $("progress-detail").textContent = [seconds && `${seconds} s`, account].filter(Boolean).join(" · ");
}
