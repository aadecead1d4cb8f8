// The corrections so far, and the file that holds them. `row` indexes the source's rows.

const data = JSON.parse(document.querySelector("#data").textContent);
document.querySelectorAll("script.picture").forEach((picture, index) => {
  data.pages[index].source = `data:image/webp;base64,${picture.textContent}`;
});
let lines = data.corrections;
let unsaved = false;

function named(row) {
  const [table, who, page, copy] = data.rows[row].key;
  return { row, table, who, page, copy };
}

function replaceLines(superseded, ...added) {
  lines = [...lines.filter((line) => !superseded(line)), ...added];
  unsaved = true;
}

const asRead = (row, column) => data.rows[row].cells[column] ?? "";
const isDropped = (row) => lines.some((line) => line.row === row && line.action === "drop" && !line.rejected);
const isDismissed = ([file, page]) =>
  lines.some((line) => line.table === "unread" && line.page === page && ["", file].includes(line.who));

const lineFor = (row, column) =>
  lines.find((l) => l.row === row && l.column === column && l.action !== "drop" && !l.rejected);

function valueOf(row, column) {
  const line = lineFor(row, column);
  return line && line.action !== "confirm" ? line.new : asRead(row, column);
}

function setValue(row, column, value) {
  const old = asRead(row, column);
  const action = data.rows[row].added ? "add" : value === old ? "confirm" : "change";
  replaceLines((line) => line.row === row && line.column === column && line.action !== "drop", {
    ...named(row), action, column, old, new: action === "confirm" ? "" : value,
  });
}

function toggleDropped(row) {
  const dropping = (line) => line.row === row && line.action === "drop";
  if (data.rows[row].added) {
    replaceLines((line) => line.row === row);
    data.rows[row].removed = true;
  } else if (isDropped(row)) replaceLines(dropping);
  else replaceLines(dropping, { ...named(row), action: "drop" });
}

function dismiss([who, page]) {
  if (!isDismissed([who, page])) replaceLines(() => false, { action: "confirm", table: "unread", who, page });
}

function addRow(table, who) {
  const key = [table, who, "", ""];
  const earlier = data.rows.findIndex((row) => row.added && !row.removed && String(row.key) === String(key));
  if (earlier >= 0) return earlier;
  const row = data.rows.push({ key, label: `${who} (added)`, cells: {}, boxes: {}, added: true }) - 1;
  replaceLines(() => false, { ...named(row), action: "add" });
  return row;
}

function csvCell(value) {
  let text = String(value ?? "");
  if (/^'*[-+=@]/.test(text) && !/^[-+]\d+$/.test(text)) text = `'${text}`; // no spreadsheet runs it
  return /[",;\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function correctionsFile() {
  const rows = lines.map((line) => data.headings.map((h) => (h === "format" ? data.format : line[h])));
  const text = [data.headings, ...rows].map((cells) => `${cells.map(csvCell).join(",")}\n`).join("");
  return new Blob(["\ufeff", text], { type: "text/csv" });
}
