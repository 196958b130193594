"use strict";
const byId = (id) => document.getElementById(id);
const reel = JSON.parse(byId("reel").textContent);
const rows = [...document.querySelectorAll("#log [data-step]")];
const slider = byId("slider"), eyes = byId("eyes"), log = byId("log"), jump = byId("jump");
const [jumpTitle, ...points] = jump.options;
const turnAt = (at) => Number(rows[at].dataset.turn);

// A frame is lines of the pool, and slices of the frame before it.
function unpack(frames, at) {
  let lines = [];
  for (const parts of frames.slice(0, at + 1)) {
    lines = parts.flatMap((part) => (Array.isArray(part) ? lines.slice(...part) : reel.pool[part]));
  }
  return lines.join("\n");
}

// The list shows this step's turning point. Between two, its title stands between them, so that
// Up and Down lead to the one before and the next.
function placeJump(at) {
  const stepOf = (option) => Number(option.value);
  const here = points.filter((one) => stepOf(one) === at);
  if (here.length) {
    if (!here.some((one) => one.selected)) here[0].selected = true;
    jumpTitle.remove();
  } else {
    jump.insertBefore(jumpTitle, points.find((one) => stepOf(one) > at) ?? null);
    jumpTitle.selected = true;
  }
}

function show(wanted) {
  const at = Math.max(0, Math.min(wanted, rows.length - 1));
  const row = rows[at], { step, turn, x } = row.dataset, seen = reel.eyes[eyes.selectedIndex];
  byId("position").innerHTML = unpack(seen.frames, at); // escaped when the page was made
  byId("picture").replaceChildren(...document.querySelectorAll("#position figure"));
  rows.forEach((one, index) => {
    one.lastElementChild.textContent = reel.pool[seen.told[index]];
    one.ariaCurrent = one === row ? "step" : null;
  });
  log.scrollTop = row.offsetTop - Math.max(0, (log.clientHeight - row.offsetHeight) / 2);
  byId("told").textContent = reel.pool[seen.told[at]] || "Nothing shows yet.";
  placeJump(at);
  slider.value = at;
  byId("copy").textContent = "Copy link";
  slider.ariaValueText = byId("where").textContent = at ? `Turn ${turn}, step ${step}` : "The start";
  byId("back").disabled = at === 0;
  byId("next").disabled = at === rows.length - 1;
  byId("cursor").style.left = `${x}%`;
}

function remember() {
  const seat = eyes.selectedIndex ? `&seat=${eyes.selectedIndex}` : "";
  try {
    history.replaceState(null, "", `#step=${rows[slider.value].dataset.step}${seat}`);
  } catch {
    // A mail program's preview has no address to change.
  }
}

function go(at) {
  show(at);
  remember();
}

function follow() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const step = Number(asked.get("step")) || 0, seat = Number(asked.get("seat"));
  eyes.selectedIndex = reel.eyes[seat] ? seat : 0;
  show(rows.findLastIndex((row) => Number(row.dataset.step) <= step));
}

const moves = {
  ArrowLeft: (at) => at - 1,
  ArrowRight: (at) => at + 1,
  PageUp: (at) => rows.findLastIndex((_, other) => turnAt(other) < turnAt(at)),
  PageDown: (at) => rows.findLastIndex((_, other) => turnAt(other) <= turnAt(Math.min(at + 1, rows.length - 1))),
  Home: () => 0,
  End: () => rows.length,
};

document.addEventListener("keydown", (event) => {
  if (moves[event.key] && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    go(moves[event.key](slider.valueAsNumber));
  }
});
byId("back").onclick = () => go(slider.valueAsNumber - 1);
byId("next").onclick = () => go(slider.valueAsNumber + 1);
slider.oninput = () => show(slider.valueAsNumber);
slider.onchange = eyes.onchange = () => go(slider.valueAsNumber);
jump.onchange = () => go(Number(jump.value));
byId("copy").onclick = async ({ target }) => {
  remember();
  try {
    await navigator.clipboard.writeText(location.href);
    target.textContent = "Copied";
  } catch {
    prompt("The link to this step:", location.href); // plain HTTP has no clipboard
  }
};
rows.forEach((row, at) => (row.onclick = () => go(at)));
window.onhashchange = follow;
document.body.classList.add("live");
for (const id of ["controls", "cursor", "keys", "told"]) byId(id).hidden = false;
follow();
