// The ways of looking at one step. Each fills `content` with panes.

const CONTEXT_LINES = 4;
const MAX_GRAPH_BLOCKS = 600;

const VIEWS = {
  diff: { title: "Diff", draw: drawDiff },
  code: { title: "Code", draw: (content, step) => content.append(codePane(step)) },
  graph: { title: "Graph", draw: drawGraph },
  levels: { title: data.levels.map((level) => level.flag).join(" | "), draw: drawLevels, isWide: true },
  stages: { title: "All stages", draw: drawStages, isWide: true },
};

const pane = (title, ...children) => element("div", { class: "pane", tabindex: 0 }, title && element("h3", {}, title), ...children);
const notice = (text) => element("p", { class: "empty" }, text);
const absent = () => notice("This function has no code of its own here: it was inlined wherever it is called, or nothing calls it.");

function codeBlock(lines) {
  const block = element("div", { class: "code" });
  lines.forEach((line) => block.append(line));
  return block;
}

// The gutter of compiled code shows the source line that each line came from.
function listingLines(listing, language, start, end, kind = "") {
  const sign = { added: " +", removed: " −" }[kind] ?? "  ";
  return range(start, end).map((i) => codeLine(listing.lines[i], language, listing.places[i], lineNumber(listing.places[i]) + sign, kind));
}

function codePane(step, title = null) {
  const listing = listingOf(step);
  return pane(title, listing ? codeBlock(listingLines(listing, step.language, 0, listing.lines.length)) : absent());
}

function drawDiff(content, step) {
  const runs = changes(state.step);
  if (!runs?.length) return content.append(codePane(step, runs && "Nothing changed in this function"));
  const [before, after] = [listingOf(predecessor(state.step)), listingOf(step)];
  const lines = (listing, start, end, kind) => listingLines(listing, step.language, start, end, kind);
  const unchanged = (start, end) => {
    const [from, to] = [start + CONTEXT_LINES, end - CONTEXT_LINES];
    if (to - from <= CONTEXT_LINES) return lines(after, start, end);
    const unfold = (event) => (event.target.replaceWith(...lines(after, from, to)), light());
    const fold = element("button", { class: "fold", click: unfold }, `Show ${to - from} unchanged lines`);
    return [...lines(after, start, from), fold, ...lines(after, to, end)];
  };
  let next = 0;
  const shown = runs.flatMap(([oldStart, oldLength, newStart, newLength]) => {
    const kept = unchanged(next, newStart);
    next = newStart + newLength;
    return [...kept, ...lines(before, oldStart, oldStart + oldLength, "removed"), ...lines(after, newStart, next, "added")];
  });
  content.append(pane(null, codeBlock([...shown, ...unchanged(next, after?.lines.length ?? 0)])));
}

function drawGraph(content, step) {
  const listing = listingOf(step);
  if (!listing) return content.append(pane(null, absent()));
  const { blocks } = listing;
  if (!blocks.length) return content.append(pane(null, notice("A tree has no control flow. Choose SIL, LLVM IR or assembly.")));
  if (blocks.length > MAX_GRAPH_BLOCKS) return content.append(pane(null, notice(`${blocks.length} blocks are too many to draw.`)));
  const box = ({ start, end }) => element("div", { class: "block" }, codeBlock(listingLines(listing, step.language, start, end)));
  const boxes = blocks.map(box);
  const canvas = element("div", { class: "graph" }, boxes);
  content.append(pane(null, canvas));
  layOutGraph(canvas, blocks, boxes);
  canvas.parentElement.scrollLeft = boxes[0].offsetLeft + (boxes[0].offsetWidth - content.clientWidth) / 2;
}

function drawLevels(content, step) {
  data.levels.forEach(({ flag }, level) => {
    const shown = level === state.level ? step : steps(level)[counterpart(step, level)];
    const length = listingOf(shown)?.lines.length ?? 0;
    content.append(codePane(shown, `${flag} · ${shown.isPass ? "after " : ""}${shown.name} · ${length} lines`));
  });
}

function drawStages(content) {
  for (const index of listedSteps().filter((index) => index === state.step || changes(index)?.length !== 0)) {
    const column = codePane(steps()[index], steps()[index].name);
    content.append(column);
    if (index === state.step) column.classList.add("chosen");
  }
  content.scrollLeft = content.querySelector(".chosen").offsetLeft;
}
