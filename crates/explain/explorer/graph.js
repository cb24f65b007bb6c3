// Draws a control-flow graph in layers, top to bottom, with the edges that close loops in the accent colour.

const GAP = { x: 22, y: 38, margin: 24 };
const SWEEPS = 4;

// `boxes` are elements already in `canvas`, one for each of `blocks`, so that they can be measured.
function layOutGraph(canvas, blocks, boxes) {
  const nodes = boxes.map((box) => ({ box, width: box.offsetWidth, height: box.offsetHeight, rank: 0, above: [], below: [] }));
  const edges = rankNodes(blocks, nodes);
  const layers = [];
  const add = (node) => ((layers[node.rank] ??= []).push(node), node);
  nodes.forEach(add);
  for (const edge of edges) {
    // An edge gets a lane of its own in each layer that it passes, and a back edge also beside both its ends.
    const [top, bottom] = edge.isBack ? [edge.to, edge.from] : [edge.from, edge.to];
    const ranks = edge.isBack ? range(top.rank, bottom.rank + 1) : range(top.rank + 1, bottom.rank);
    edge.lanes = ranks.map((rank) => add({ width: 0, height: 0, rank, above: [], below: [] }));
    const chain = edge.isBack ? edge.lanes : [top, ...edge.lanes, bottom];
    chain.slice(1).forEach((node, i) => (node.above.push(chain[i]), chain[i].below.push(node)));
    if (edge.isBack) [edge.lanes[0].beside, edge.lanes.at(-1).beside] = [top, bottom];
  }
  placeAcross(layers);
  let y = GAP.margin;
  for (const layer of layers) {
    const height = Math.max(...layer.map((node) => node.height));
    layer.forEach((node) => Object.assign(node, { top: y, floor: y + height }));
    y += height + GAP.y;
  }
  const all = layers.flat();
  const left = all.reduce((least, node) => Math.min(least, node.x - node.width / 2), Infinity);
  all.forEach((node) => (node.x += GAP.margin - left));
  const width = all.reduce((most, node) => Math.max(most, node.x + node.width / 2), 0) + GAP.margin;
  Object.assign(canvas.style, { width: `${width}px`, height: `${y}px` });
  for (const node of nodes) Object.assign(node.box.style, { left: `${node.x - node.width / 2}px`, top: `${node.top}px` });
  canvas.prepend(drawEdges(edges));
}

// Finds the back edges by a depth-first walk, and puts each block below all that lead to it by other edges.
function rankNodes(blocks, nodes) {
  const seen = new Set(), open = new Set(), finished = [], edges = blocks.map(() => []);
  blocks.forEach((_, root) => {
    const path = seen.has(root) ? [] : [root];
    while (path.length) {
      const from = path.at(-1);
      seen.add(from);
      open.add(from);
      const to = blocks[from].successors[edges[from].length];
      if (to === undefined) {
        open.delete(from);
        finished.push(path.pop());
      } else {
        edges[from].push({ from: nodes[from], to: nodes[to], isBack: open.has(to) });
        if (!seen.has(to)) path.push(to);
      }
    }
  });
  const ordered = finished.reverse().flatMap((block) => edges[block]);
  for (const { from, to, isBack } of ordered) if (!isBack) to.rank = Math.max(to.rank, from.rank + 1);
  return ordered;
}

// Sweeps down and up, moving each node toward the mean of its neighbours without overlap.
function placeAcross(layers) {
  const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
  layers.flat().forEach((node) => (node.x = 0));
  for (let sweep = 0; sweep <= SWEEPS; sweep++) {
    const side = sweep % 2 ? "below" : "above";
    for (const layer of sweep % 2 ? [...layers].reverse() : layers) {
      for (const node of layer) {
        if (node[side].length) node.wish = mean(node[side].map((other) => other.x));
        else node.wish = node.beside ? node.beside.wish + node.beside.width / 2 + GAP.x : node.x;
      }
      layer.sort((a, b) => a.wish - b.wish);
      let edge = -Infinity;
      for (const node of layer) {
        node.x = Math.max(node.wish, edge + node.width / 2);
        edge = node.x + node.width / 2 + GAP.x;
      }
      const drift = mean(layer.map((node) => node.x - node.wish));
      layer.forEach((node) => (node.x -= drift));
    }
  }
}

function drawEdges(edges) {
  const shape = (tag, attributes, ...children) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
    node.append(...children);
    return node;
  };
  const marker = { id: "arrow", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 9, markerHeight: 9, markerUnits: "userSpaceOnUse", orient: "auto" };
  const svg = shape("svg", { "aria-hidden": true }, shape("marker", marker, shape("path", { class: "arrow", d: "M0 0 8 4 0 8z" })));
  for (const edge of edges) svg.append(shape("path", { class: edge.isBack ? "edge back" : "edge", d: route(edge) }));
  return svg;
}

function route({ from, to, lanes, isBack }) {
  // An edge leaves and enters a box on the side that it is heading for.
  const port = (node, toward) => node.x + Math.max(-node.width / 3, Math.min(node.width / 3, (toward.x - node.x) / 2));
  const stops = isBack ? [...lanes].reverse() : lanes;
  let [x, y] = [port(from, stops[0] ?? to), from.floor];
  let path = `M${x} ${from.top + from.height}V${y}`;
  const bend = (nextX, nextY, leave, arrive) => {
    path += `C${x} ${y + (leave * GAP.y) / 2} ${nextX} ${nextY + (arrive * GAP.y) / 2} ${nextX} ${nextY}`;
    [x, y] = [nextX, nextY];
  };
  stops.forEach((lane, i) => {
    if (isBack) bend(lane.x, lane.floor, i === 0 ? 1 : -1, 1);
    else bend(lane.x, lane.top, 1, -1);
    y = isBack ? lane.top : lane.floor;
    path += `V${y}`;
  });
  bend(port(to, stops.at(-1) ?? from), to.top, isBack ? -1 : 1, -1);
  return path;
}
