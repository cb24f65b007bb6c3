// The frame around the views: the header, the source, the list of steps, highlighting and keys.

const byId = (id) => document.getElementById(id);
const GROUPS = { tree: "Front end", sil: "SIL", ir: "LLVM", assembly: "Machine code" };

function start() {
  const title = data.files.map((file) => file.name.split("/").at(-1)).join(", ");
  document.title = `${title} · tcc explorer`;
  byId("title").textContent = title;
  byId("function").append(...data.functions.map((name, index) => new Option(name, index)));
  byId("function").addEventListener("change", (event) => show({ func: Number(event.target.value), place: 0 }));
  byId("levels").append(...data.levels.map(({ flag }, level) => element("button", { click: () => showLevel(level) }, flag)));
  byId("views").append(...Object.entries(VIEWS).map(([view, { title }]) => element("button", { "data-view": view, click: () => show({ view }) }, title)));
  byId("theme").addEventListener("click", switchTheme);
  byId("help").addEventListener("click", () => byId("keys").showModal());
  document.querySelector("main").addEventListener("click", onCodeClick);
  document.addEventListener("keydown", onKey);

  // Open on the remark that matters most.
  const isWanted = ({ remark }) => data.firstFunction === null || remark.function === data.firstFunction;
  const first = remarksWithSteps().filter(isWanted).sort((a, b) => a.remark.rank - b.remark.rank)[0];
  if (first) showRemark(first.remark, first.step);
  else show({ func: data.firstFunction ?? 0, step: steps().length - 1 });
}

const remarksWithSteps = () => steps().flatMap(({ remarks }, step) => remarks.map((remark) => ({ remark, step })));
const showRemark = (remark, step) => show({ func: remark.function ?? state.func, step, place: remark.place });
const showLevel = (level) => show({ level, step: counterpart(steps()[state.step], level) });

function show(change) {
  const before = byId("source").firstChild ? { ...state } : {};
  Object.assign(state, change);
  while (!isListed(state.step)) state.step--;
  const isOtherCode = state.level !== before.level || state.func !== before.func;
  if (isOtherCode) {
    state.name = null;
    drawHeader();
    drawSource();
    drawPipeline();
  }
  if (isOtherCode || state.step !== before.step || state.view !== before.view) drawStep();
  light();
  reveal(isOtherCode);
}

function drawHeader() {
  byId("function").value = state.func;
  [...byId("levels").children].forEach((button, level) => button.setAttribute("aria-pressed", level === state.level));
  const stack = data.levels[state.level].stack[state.func];
  byId("stack").textContent = stack?.text ?? "";
  byId("stack").className = stack?.isConstant ? "constant" : "";
}

const mark = (applied) => element("span", { class: `mark ${applied ? "applied" : "declined"}`, title: applied ? "Done" : "Not done" }, applied ? "✓" : "✗");

function drawSource() {
  const notes = Map.groupBy(remarksWithSteps(), ({ remark }) => remark.place);
  const note = ({ remark, step }) => {
    const kind = `note ${remark.applied ? "applied" : ""} ${remark.isMajor ? "" : "minor"}`;
    const attributes = { class: kind, "data-place": remark.place, title: `Go to ${steps()[step].name}`, click: () => showRemark(remark, step) };
    return element("button", attributes, mark(remark.applied), prose(remark.message));
  };
  const own = ownPlaces(state.func);
  const [first, last] = [own.reduce((a, b) => Math.min(a, b), Infinity), own.reduce((a, b) => Math.max(a, b), 0)];
  const draw = (file) => {
    const lines = file.lines.flatMap((text, i) => {
      const place = file.firstPlace + i;
      const line = codeLine(text, "swift", place, i + 1, first <= place && place <= last ? "own" : "elsewhere");
      return [line, ...(notes.get(place) ?? []).map(note)];
    });
    return [data.files.length > 1 ? element("h3", {}, file.name) : "", codeBlock(lines)];
  };
  byId("source").replaceChildren(...data.files.flatMap(draw));
}

function drawPipeline() {
  const button = (index) => {
    const [step, runs] = [steps()[index], changes(index)];
    const total = (column) => runs.reduce((sum, run) => sum + run[column], 0);
    const size = runs?.length
      ? [element("span", { class: "plus" }, `+${total(3)}`), " ", element("span", { class: "minus" }, `−${total(1)}`)]
      : [runs ? "" : `${listingOf(step)?.lines.length ?? 0} lines`];
    return element(
      "button",
      { class: "step", "data-step": index, "data-title": step.name, title: step.purpose, click: () => show({ step: index }) },
      element("span", { class: "name" }, step.name),
      [true, false].filter((applied) => remarksOf(step).some((remark) => remark.applied === applied)).map(mark),
      element("span", { class: "hits", title: "Lit lines" }),
      element("span", { class: "size" }, size),
    );
  };
  const groups = Map.groupBy(listedSteps(), (index) => steps()[index].language);
  const rows = [...groups].flatMap(([language, indices]) => [element("h2", {}, GROUPS[language]), ...indices.map(button)]);
  const names = (indices) => new Set(indices.map((index) => steps()[index].name));
  const idle = [...names(range(0, steps().length)).difference(names(listedSteps()))];
  const summary = element("summary", {}, `${idle.length} with no effect here`);
  byId("pipeline").replaceChildren(...rows, idle.length ? element("details", { class: "idle" }, summary, idle.join(", ")) : "");
}

function drawStep() {
  const step = steps()[state.step];
  for (const button of document.querySelectorAll(".step")) button.setAttribute("aria-current", Number(button.dataset.step) === state.step);
  document.querySelector(".step[aria-current=true]").scrollIntoView({ block: "nearest", inline: "center" });
  for (const button of byId("views").children) button.setAttribute("aria-pressed", button.dataset.view === state.view);
  const time = element("span", { title: "For the whole program" }, `${step.milliseconds.toFixed(2)} ms`);
  byId("about").replaceChildren(element("h2", {}, step.name), time, element("p", {}, prose(step.purpose)));
  const item = (remark) => {
    const where = element("span", { class: "where" }, `line ${lineNumber(remark.place)}`);
    return element("li", {}, element("button", { click: () => show({ place: remark.place }) }, mark(remark.applied), where, prose(remark.message)));
  };
  byId("remarks").replaceChildren(...remarksOf(step).map(item));
  const [content, view] = [byId("content"), VIEWS[state.view]];
  document.querySelector("main").classList.toggle("wide", Boolean(view.isWide));
  content.dataset.shows = state.view;
  content.replaceChildren();
  view.draw(content, step);
}

// Marks the chosen source line and value wherever they are on show, and counts their lines in every step.
function light() {
  document.querySelectorAll(".lit").forEach((node) => node.classList.remove("lit"));
  const selector = `[data-place="${state.place}"], [data-name="${CSS.escape(state.name ?? "")}"]`;
  document.querySelectorAll(selector).forEach((node) => node.classList.add("lit"));
  for (const button of document.querySelectorAll(".step")) {
    const step = steps()[button.dataset.step];
    const { lines, places } = listingOf(step) ?? { lines: [], places: [] };
    const isLit = state.name?.startsWith(`${step.language} `)
      ? (text) => tokens(text, step.language).some((token) => token.name === state.name)
      : (_, i) => state.place && places[i] === state.place;
    button.querySelector(".hits").textContent = lines.filter(isLit).length || "";
  }
}

// Scrolls each pane to what is lit, unless some of that is in sight already.
function reveal(isOtherCode) {
  for (const pane of document.querySelectorAll(".pane")) {
    const frame = pane.getBoundingClientRect();
    const offset = (node) => node.getBoundingClientRect().top - frame.top;
    const lit = [...pane.querySelectorAll(".line.lit")];
    const targets = lit.length || !isOtherCode ? lit : [...pane.querySelectorAll(".line.own")].slice(0, 1);
    const isInSight = (node) => offset(node) >= 0 && offset(node) < frame.height - 20;
    if (targets.length && !targets.some(isInSight)) pane.scrollTop += offset(targets[0]) - frame.height / 3;
  }
}

function onCodeClick({ target }) {
  const line = target.closest(".line");
  if (!line || !getSelection().isCollapsed) return;
  const [place, name] = [Number(line.dataset.place ?? 0), target.dataset.name ?? null];
  if (place === state.place && name === state.name) show({ place: 0, name: null });
  else if (byId("source").contains(line)) showPlace(place);
  else show({ place, name });
}

// Stays in this function if it has code from the line, even by inlining; otherwise goes to the line's own function.
function showPlace(place) {
  const step = steps()[state.step];
  const isHere = step.whole === null && listingOf(step)?.places.includes(place);
  show({ place, name: null, func: isHere ? state.func : functionAt(place) });
}

function switchTheme() {
  const root = document.documentElement.dataset;
  const isDark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = isDark ? "light" : "dark";
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("select, dialog")) return;
  const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
  const moveStep = (by) => show({ step: listedSteps()[listedSteps().indexOf(state.step) + by] ?? state.step });
  const moveFunction = (by) => show({ func: clamp(state.func + by, 0, data.functions.length - 1), place: 0 });
  const lastPlace = data.files.at(-1).firstPlace + data.files.at(-1).lines.length - 1;
  const moveLine = (by) => showPlace(state.place ? clamp(state.place + by, 1, lastPlace) : (ownPlaces(state.func)[0] ?? 1));
  const action = {
    ArrowLeft: () => moveStep(-1),
    ArrowRight: () => moveStep(1),
    ArrowUp: () => moveLine(-1),
    ArrowDown: () => moveLine(1),
    "[": () => moveFunction(-1),
    "]": () => moveFunction(1),
    f: () => byId("function").focus(),
    o: () => showLevel((state.level + 1) % data.levels.length),
    t: switchTheme,
    "?": () => byId("keys").showModal(),
    Escape: () => show({ place: 0, name: null }),
    ...Object.fromEntries(Object.keys(VIEWS).map((view, i) => [i + 1, () => show({ view })])),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

start();
