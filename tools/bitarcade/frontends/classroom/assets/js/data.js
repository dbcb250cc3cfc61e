// The Data view: a line plot and a table of the numbers that a program logs or prints.

import { $, download, html, keepAtEnd, listBoards, setText, svg } from "./dom.js";
import { send } from "./link.js";
import { isData, oncePerFrame, state, watch } from "./store.js";

const PLOT = { left: 62, right: 470, top: 12, bottom: 186 };
const TABLE_ROWS = 50;
const LINES = 6; // As many as data.css has colours and dashes for.

/** A cell is text, exactly as it was logged or printed. Only the plot takes it for a number. */
const isNumber = (cell) => cell.trim() !== "" && Number.isFinite(Number(cell));
const short = (number) => `${Number(number.toPrecision(4))}`;
const boardShown = () => Number($("data-board").value);

/** From the values' range to a stretch of the plot. */
function scale(values, from, to) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const [low, high] = least === most ? [least - 1, most + 1] : [least, most];
  const place = (value) => from + ((value - low) / (high - low)) * (to - from);
  return { place, marks: [low, (low + high) / 2, high] };
}

function showPlot({ columns, rows, length, dropped }) {
  const timed = columns[0].startsWith("Time (") && rows.every((row) => isNumber(row[0]));
  const along = rows.map((row, n) => (timed ? Number(row[0]) : dropped + length - rows.length + n + 1));
  const lines = columns
    .map((name, column) => ({
      name,
      points: rows.flatMap((row, n) => (isNumber(row[column]) ? [[along[n], Number(row[column])]] : [])),
    }))
    .filter(({ points }, column) => points.length && !(timed && column === 0))
    .slice(0, LINES);
  $("plot").toggleAttribute("hidden", !lines.length);
  $("legend").replaceChildren(...lines.map(({ name }, n) => html(
    "li", {},
    svg("svg", { viewBox: "0 0 30 6", "aria-hidden": true }, svg("path", { class: `line n${n}`, d: "M0 3H30" })),
    name,
  )));
  if (!lines.length) return;
  const x = scale(along, PLOT.left, PLOT.right);
  const y = scale(lines.flatMap(({ points }) => points.map((point) => point[1])), PLOT.bottom, PLOT.top);
  const path = (points) => `M${points.map(([a, b]) => `${x.place(a)} ${y.place(b)}`).join("L")}h0`;
  $("plot").setAttribute("aria-label", `A plot of ${lines.map(({ name }) => name).join(", ")}`);
  $("plot").replaceChildren(
    ...y.marks.flatMap((mark) => [
      svg("path", { class: "rule", d: `M${PLOT.left} ${y.place(mark)}H${PLOT.right}` }),
      svg("text", { class: "side", x: PLOT.left - 6, y: y.place(mark) + 5 }, short(mark)),
    ]),
    ...x.marks.map((mark) => svg("text", { x: x.place(mark), y: PLOT.bottom + 20 }, short(mark))),
    svg("text", { x: (PLOT.left + PLOT.right) / 2, y: PLOT.bottom + 39 }, timed ? columns[0] : "Row"),
    ...lines.map(({ points }, n) => svg("path", { class: `line n${n}`, d: path(points) })),
  );
}

function showTable({ columns, rows: plotted, length, dropped, logged }) {
  const rows = plotted.slice(-TABLE_ROWS);
  const row = (tag) => (cells) => html("tr", {}, cells.map((cell) => html(tag, {}, cell)));
  const table = html("table", {}, html("thead", {}, row("th")(columns)), html("tbody", {}, rows.map(row("td"))));
  keepAtEnd($("data-rows"), (box) => box.replaceChildren(table));
  const all = `${(length + dropped).toLocaleString("en")} ${logged ? "logged" : "printed"}`;
  const kept = dropped ? `; the last ${length.toLocaleString("en")} are kept` : "";
  setText($("data-count"), rows.length < length ? `The last ${rows.length} rows of ${all}${kept}` : `Rows: ${all}`);
}

function showData() {
  const tab = $("views").querySelector("[value=data]");
  tab.hidden = state.view !== "data" && !state.tables.some(isData);
  if (state.view !== "data") return;
  listBoards($("data-board"), state.on);
  const table = state.tables[boardShown()];
  $("save-csv").disabled = !table;
  $("data-shown").hidden = !table;
  if (!table) return setText($("data-count"), "Numbers that the program logs or prints will appear here.");
  showPlot(table);
  showTable(table);
}

watch(["view", "on", "tables"], oncePerFrame(showData));
$("data-board").addEventListener("change", showData);
$("save-csv").addEventListener("click", () => send({ do: "csv", board: boardShown() }));
watch(["csv"], () => {
  if (state.csv) download(new Blob([state.csv.text], { type: "text/csv" }), "data.csv");
});
