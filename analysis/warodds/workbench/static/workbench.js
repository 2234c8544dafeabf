// The browser's half of the grids, and the keys. The server holds every cell, and decides what an edit means.
"use strict";

const workbench = (() => {
  const ROW = 32, LINE = 16, LETTERS_ON_A_LINE = [56, 30];
  const isNarrow = () => innerWidth < 1100;
  const apiOf = (id) => getElement(id)?.api;
  const frameOf = (api) => document.getElementById(api.getGridOption("context").frame);
  const tell = (api, name, detail) => frameOf(api).dispatchEvent(new CustomEvent(name, { detail }));
  const own = (cell) => cell.data[cell.column.getColId()] ?? "";
  const isTyping = (event) => event.target.closest("input, textarea");
  const isCell = (column) => /^c\d/.test(column.getColId());

  const price = {
    pinned: "right",
    lockPinned: true,
    valueGetter: own,
    headerClass: "price",
    cellClass: "price",
    cellClassRules: Object.fromEntries(["rough", "old"].map((state) => [state, (cell) => cell.data.state === state])),
  };
  const why = { tooltipValueGetter: (cell) => cell.data.why };

  const columnTypes = {
    rowNumber: { valueGetter: (cell) => (cell.data.isNew ? "+" : cell.data.id), cellClass: "row-number", resizable: false, suppressNavigable: true },
    cell: {
      editable: true,
      valueGetter: own,
      valueSetter: (cell) => {
        const [row, column, text] = [cell.data.id, cell.column.getColId(), cell.newValue ?? ""];
        if (text === (cell.oldValue ?? "")) return false;
        cell.data[column] = text;
        document.body.classList.add("unanswered");
        tell(cell.api, "typed", { row, column, text });
        return true;
      },
      cellClassRules: Object.fromEntries(["edited", "bad"].map((mark) => [mark, (cell) => cell.data.marks[cell.column.getColId()] === mark])),
      tooltipValueGetter: (cell) => (cell.data.marks[cell.column.getColId()] === "bad" ? cell.data.why : ""),
    },
    // A row's problem takes the place of its prices.
    fair: {
      ...price,
      ...why,
      valueGetter: (cell) => cell.data.why || own(cell),
      colSpan: (cell) => (cell.data.why ? 4 : 1),
      cellClass: (cell) => (cell.data.why ? "why" : "price fair-points"),
      onCellClicked: (cell) => cell.data.fair && !cell.data.why && tell(cell.api, "chosen", cell.data.id),
    },
    interval: { ...price, pinned: isNarrow() ? null : "right" },
    range: { ...price, pinned: isNarrow() ? null : "right" },
    verdict: {
      ...price,
      cellClass: (cell) => `price verdict ${cell.data.look ?? ""}`,
      tooltipValueGetter: (cell) => cell.data.remark,
      onCellClicked: (cell) => cell.data.fair && tell(cell.api, "chosen", cell.data.id),
    },
    why: { ...why, pinned: "right", valueGetter: own, cellClass: (cell) => (cell.data.why ? "why" : "") },
  };

  function compare(one, other) {
    const [first, second] = [one, other].map((text) => parseFloat(text.replace(",", ".").replace(/^≈ /, "")));
    return first - second || one.localeCompare(other, undefined, { numeric: true });
  }

  function rowsFrom(api, first) {
    const rows = [];
    api.forEachNodeAfterFilterAndSort((node) => node.rowIndex >= first && rows.push(node));
    return rows;
  }

  function chosenNodes(api) {
    const focused = api.getFocusedCell(), selected = rowsFrom(api, 0).filter((node) => node.isSelected());
    return selected.length > 1 || !focused ? selected : [api.getDisplayedRowAtIndex(focused.rowIndex)].filter(Boolean);
  }

  function prepare({ api }) {
    const inGrid = (event) => api.getFocusedCell() && !isTyping(event) && frameOf(api)?.contains(document.activeElement);
    const listening = new AbortController(), signal = listening.signal;
    api.addEventListener("gridPreDestroyed", () => listening.abort());
    document.addEventListener("paste", (event) => {
      if (!inGrid(event)) return;
      const { rowIndex, column } = api.getFocusedCell(), columns = api.getColumns().filter(isCell);
      if (!isCell(column)) return;
      event.preventDefault();
      tell(api, "pasted", {
        text: event.clipboardData.getData("text/plain"),
        rows: rowsFrom(api, rowIndex).map((node) => node.id),
        columns: columns.slice(columns.indexOf(column)).map((each) => each.getColId()),
      });
    }, { signal });
    document.addEventListener("copy", (event) => {
      if (!inGrid(event)) return;
      const nodes = chosenNodes(api), focused = api.getFocusedCell().column;
      const columns = nodes.length > 1 || focused.getColId() === "id" ? api.getColumns().filter(isCell) : [focused];
      const quoted = (text) => (text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text);
      const line = (node) => columns.map((each) => quoted(node.data[each.getColId()] ?? "")).join("\t");
      event.clipboardData.setData("text/plain", nodes.map(line).join("\n"));
      event.preventDefault();
    }, { signal });
  }

  function update(id, { stale, columns, rows, ...changes }) {
    const api = apiOf(id);
    if (!api) return;
    if (columns) api.setGridOption("columnDefs", columns);
    const reworded = (rows ?? changes.update).filter((row) => (api.getRowNode(row.id)?.data.why ?? "") !== row.why);
    const editing = new Set(api.getEditingCells().map((cell) => cell.rowIndex));
    if (rows) api.setGridOption("rowData", rows);
    else if (Object.values(changes).some((each) => each.length)) api.applyTransaction(changes);
    if (reworded.length) {
      api.redrawRows({ rowNodes: reworded.map((row) => api.getRowNode(row.id)).filter((node) => !editing.has(node.rowIndex)) });
      api.resetRowHeights();
    }
    api.refreshCells({ columns: ["id", "fair", "interval", "range", "verdict"], force: true });
    frameOf(api).dataset.prices = stale ? "stale" : "shown";
    document.body.classList.remove("unanswered");
  }

  function focus(id, row, column, isEditing = false) {
    const api = apiOf(id), rowIndex = api.getRowNode(row)?.rowIndex;
    if (rowIndex == null) return;
    api.ensureIndexVisible(rowIndex);
    api.ensureColumnVisible(column);
    api.setFocusedCell(rowIndex, column);
    if (isEditing) api.startEditingCell({ rowIndex, colKey: column });
  }

  document.addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    const command = key === "s" ? "save" : isTyping(event) ? "" : key === "y" || (key === "z" && event.shiftKey) ? "redo" : key === "z" ? "undo" : "";
    if (!command) return;
    event.preventDefault();
    const grid = event.target.closest(".nicegui-aggrid");
    if (grid) getElement(grid).api.stopEditing();
    emitEvent(command);
  }, true);
  addEventListener("popstate", () => emitEvent("returned", location.search));

  return {
    columnTypes, compare, prepare, update, focus,
    search: (id, words) => apiOf(id).setGridOption("quickFilterText", words),
    chosenRows: (id) => chosenNodes(apiOf(id)).map((node) => node.id),
    rowHeight: ({ data }) => Math.max(ROW, LINE * Math.ceil(data.why.length / LETTERS_ON_A_LINE[+isNarrow()]) + 10),
    newRowLast: ({ nodes }) => nodes.sort((one, other) => !!one.data.isNew - !!other.data.isNew),
  };
})();
