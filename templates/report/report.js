"use strict";

const table = document.querySelector(".sortable");

function sortBy(heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const text = (row) => row.cells[heading.cellIndex].textContent.trim();
  const blank = (row) => text(row) === "–";
  const order = heading.classList.contains("text")
    ? (a, b) => text(a).localeCompare(text(b))
    : (a, b) => Number(text(a)) - Number(text(b));
  const rows = [...table.tBodies[0].rows];
  rows.sort((a, b) => (blank(a) || blank(b) ? blank(a) - blank(b) : sign * order(a, b)));
  table.tBodies[0].append(...rows);
}

for (const heading of table.tHead.rows[0].cells) {
  heading.addEventListener("click", () => sortBy(heading));
}

document.addEventListener("click", (event) => {
  if (event.target.hash?.startsWith("#golfer-")) document.querySelector(event.target.hash).open = true;
});

const plain = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
document.querySelector("#find").addEventListener("input", (event) => {
  for (const part of document.querySelectorAll("[data-golfer]")) {
    part.hidden = !plain(part.dataset.golfer).includes(plain(event.target.value));
  }
});
