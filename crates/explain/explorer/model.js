// Questions about the compilation, which `explorer/page.rs` wrote into the page.

const data = JSON.parse(document.getElementById("data").textContent);

// What is on show. `step` indexes the level's steps; `place` and `name` are what is lit.
const state = { level: data.levels.length - 1, func: 0, step: 0, view: "diff", place: 0, name: null };

const steps = (level = state.level) => data.levels[level].steps;

// Trees are listed whole; later stages, by function. Undefined where the function does not exist.
const listingId = (step, func = state.func) => step?.whole ?? step?.functions[func];
const listingOf = (step, func = state.func) => data.listings[listingId(step, func)];

// The step whose output this one rewrote, if both are in one language.
function predecessor(index) {
  const [before, step] = [steps()[index - 1], steps()[index]];
  return before?.language === step.language && step.whole === null ? before : null;
}

// Runs of `[oldStart, oldLength, newStart, newLength]` that differ, or null for a step that starts a language.
function changes(index) {
  const before = predecessor(index);
  if (!before) return null;
  const [from, to] = [listingId(before), listingId(steps()[index])];
  if (from === to) return [];
  const length = (id) => data.listings[id]?.lines.length ?? 0;
  return data.diffs[`${from}>${to}`] ?? [[0, length(from), 0, length(to)]];
}

const remarksOf = (step) => step.remarks.filter((remark) => remark.function === state.func);

// A pass is listed only if it changed this function or had something to say about it.
const isListed = (index) => !steps()[index].isPass || changes(index).length > 0 || remarksOf(steps()[index]).length > 0;
const listedSteps = () => range(0, steps().length).filter(isListed);

// The step of another level that stands at the same point: a pass is matched with the finished SIL.
function counterpart(step, level) {
  const index = steps(level).findLastIndex((other) => (step.isPass ? other.language === step.language : other.name === step.name));
  return Math.max(0, index);
}

function locate(place) {
  const file = data.files.findLast((file) => file.firstPlace <= place);
  return { file, line: place - file.firstPlace + 1 };
}

const lineNumber = (place) => (place ? locate(place).line : "");

// The source lines that a function has code for, before anything is inlined into it.
const ownPlaces = (func) => listingOf(steps().find((step) => step.language === "sil"), func)?.places.filter(Boolean) ?? [];

function functionAt(place) {
  const owns = (func) => ownPlaces(func).includes(place);
  return owns(state.func) ? state.func : (range(0, data.functions.length).find(owns) ?? state.func);
}
