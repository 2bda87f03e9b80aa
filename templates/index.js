// Sorts the index's table by the column whose heading is pressed.

const collator = new Intl.Collator("en", { numeric: true });

for (const table of document.querySelectorAll("table")) {
  const headings = [...table.querySelectorAll("th")];
  const body = table.tBodies[0];
  headings.forEach((heading, column) => {
    if (!heading.querySelector("button")) return;
    heading.addEventListener("click", () => {
      const ascending = heading.ariaSort !== "ascending";
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = ascending ? "ascending" : "descending";
      /** @param {HTMLTableRowElement} row */
      const text = row => row.cells[column]?.textContent ?? "";
      const rows = [...body.rows].sort((one, two) => collator.compare(text(one), text(two)) * (ascending ? 1 : -1));
      for (const row of rows) body.append(row);
    });
  });
}
