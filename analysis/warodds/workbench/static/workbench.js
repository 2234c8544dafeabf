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
  const hasFocus = (api) => api.getFocusedCell() && frameOf(api)?.contains(document.activeElement);
  const PRICES = ["fair", "interval", "range", "verdict"], WITH_PRICES = [...PRICES, "look", "remark", "state"];

  // For each grid: what was `typed` and is not yet answered, the updates that are `held` while a cell is open, and the
  // `ranks` and `hidden` rows of the last sort and search. Those two stand still, so no row moves from under the keys.
  const states = new Map();
  let turns = 0;
  function stateOf(api) {
    const { frame } = api.getGridOption("context");
    if (!states.has(frame)) states.set(frame, { typed: [], held: [], sort: "", ranks: new Map(), words: [], hidden: new Set() });
    return states.get(frame);
  }

  function type({ api, data, column, oldValue, newValue }) {
    const edit = { row: data.id, column: column.getColId(), text: newValue ?? "", turn: ++turns };
    if (edit.text === (oldValue ?? "")) return false;
    data[edit.column] = edit.text;
    stateOf(api).typed.push(edit);
    const next = String(+data.id + 1);
    if (data.isNew && !api.getRowNode(next)) api.applyTransaction({ add: [{ id: next, why: "", marks: {}, isNew: true }] });
    document.body.classList.add("unanswered");
    tell(api, "typed", edit);
    return true;
  }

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
      editable: () => window.socket.connected,
      valueGetter: own,
      valueSetter: type,
      cellClassRules: Object.fromEntries(["edited", "bad"].map((mark) => [mark, (cell) => cell.data.marks[cell.column.getColId()] === mark])),
      tooltipValueGetter: (cell) => cell.data.tips?.[cell.column.getColId()],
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

  function keepOrder({ api, nodes }) {
    const state = stateOf(api), sorted = (api.getColumnState() ?? []).filter((column) => column.sort);
    const sort = JSON.stringify(sorted.map((column) => [column.colId, column.sort]));
    if (sort !== state.sort) {
      const ranked = sorted.length ? nodes.filter((node) => !node.data.isNew) : [];
      Object.assign(state, { sort, ranks: new Map(ranked.map((node, rank) => [node.id, rank])) });
    }
    const rank = (node) => state.ranks.get(node.id) ?? state.ranks.size + +node.id;
    nodes.sort((one, other) => rank(one) - rank(other));
  }

  // A save from outside brings a new grid, whose columns may have moved. So each table's sort is kept by heading.
  const sorts = new Map();
  const tableOf = (api) => api.getGridOption("context").table;

  function rememberSort({ api }) {
    const headingOf = (column) => api.getColumnDef(column.colId).headerName;
    sorts.set(tableOf(api), new Map(api.getColumnState().map((column) => [headingOf(column), column])));
  }

  function restoreSort(api, columns) {
    const state = columns.map(({ colId, headerName }) => {
      const { sort, sortIndex } = sorts.get(tableOf(api))?.get(headerName) ?? {};
      return { colId, sort, sortIndex };
    });
    api.applyColumnState({ state });
  }

  function search(api, words = stateOf(api).words) {
    const state = Object.assign(stateOf(api), { words, hidden: new Set(), sort: "" });
    const columns = (api.getColumns() ?? []).map((column) => column.getColId()).filter((name) => name !== "id");
    api.forEachNode(({ data }) => {
      const text = columns.map((name) => data[name] ?? "").join(" ").toLowerCase();
      if (!data.isNew && !words.every((word) => text.includes(word))) state.hidden.add(data.id);
    });
    api.onFilterChanged();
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

  // The row that is tinted is the one that the buttons would copy or delete.
  const selectFocused = (api) => api.getDisplayedRowAtIndex(api.getFocusedCell().rowIndex)?.setSelected(true, true);

  function prepare({ api }) {
    const inGrid = (event) => hasFocus(api) && !isTyping(event);
    const listening = new AbortController(), signal = listening.signal, { frame } = api.getGridOption("context");
    api.addEventListener("gridPreDestroyed", () => { listening.abort(); states.delete(frame); });
    api.updateGridOptions({ isExternalFilterPresent: () => true, doesExternalFilterPass: (node) => !stateOf(api).hidden.has(node.id) });
    api.addEventListener("sortChanged", rememberSort);
    api.addEventListener("cellEditingStopped", () => catchUp(api));
    document.addEventListener("keyup", ({ key }) => {
      if (/^(Arrow|Page|Enter|Tab|Home|End)/.test(key) && hasFocus(api)) selectFocused(api);
    }, { signal });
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

  // Redrawing would lose keys in a cell that is open, so meanwhile only the prices are shown.
  function update(id, news) {
    const api = apiOf(id);
    if (!api) return;
    const state = stateOf(api);
    state.held.push(news);
    catchUp(api);
    for (const row of state.held.length ? news.rows : []) {
      const data = api.getRowNode(row.id)?.data;
      if (data) for (const name of WITH_PRICES) data[name] = row[name];
    }
    api.refreshCells({ columns: PRICES, force: true });
    frameOf(api).dataset.prices = news.stale ? "stale" : "shown";
    document.body.classList.toggle("unanswered", state.typed.some((edit) => edit.turn > news.answered));
  }

  function catchUp(api) {
    const { held } = stateOf(api);
    if (!held.length || api.getEditingCells().length) return;
    const cell = hasFocus(api) && api.getFocusedCell(), focused = cell && api.getDisplayedRowAtIndex(cell.rowIndex)?.id;
    for (const news of held.splice(0)) draw(api, news);
    api.refreshCells({ columns: ["id", ...PRICES], force: true });
    const rowIndex = focused ? api.getRowNode(focused)?.rowIndex : null;
    if (rowIndex != null && (rowIndex !== cell.rowIndex || !hasFocus(api))) api.setFocusedCell(rowIndex, cell.column.getColId());
  }

  // `rows` are those that have changed, or all if `isWhole`. `last` is the blank one.
  function draw(api, { columns, wider = {}, rows, removed, isWhole, last, answered }) {
    const state = stateOf(api), nodeOf = (row) => api.getRowNode(row.id);
    state.typed = state.typed.filter((edit) => edit.turn > answered);
    for (const edit of state.typed) Object.assign(rows.find((row) => row.id === edit.row) ?? {}, { [edit.column]: edit.text });
    if (columns) api.setGridOption("columnDefs", columns);
    if (columns && isWhole) restoreSort(api, columns);
    for (const [key, newWidth] of Object.entries(wider)) {
      if (newWidth > api.getColumn(key).getActualWidth()) api.setColumnWidths([{ key, newWidth }]);
    }
    const reworded = rows.filter((row) => nodeOf(row) && nodeOf(row).data.why !== row.why);
    const given = new Set(rows.map((row) => row.id)), remove = [];
    api.forEachNode(({ id, data }) => {
      const isGone = +id > last ? !state.typed.length : isWhole ? !given.has(id) : removed.includes(+id);
      if (isGone) remove.push(data);
    });
    if (rows.length || remove.length) api.applyTransaction({ add: rows.filter((row) => !nodeOf(row)), update: rows.filter(nodeOf), remove });
    if (isWhole) search(api);
    if (reworded.length) {
      api.redrawRows({ rowNodes: reworded.map(nodeOf) });
      api.resetRowHeights();
    }
  }

  function focus(id, row, column, isEditing = false) {
    const api = apiOf(id), rowIndex = api.getRowNode(row)?.rowIndex;
    if (rowIndex == null) return;
    api.ensureIndexVisible(rowIndex);
    api.ensureColumnVisible(column);
    api.setFocusedCell(rowIndex, column);
    selectFocused(api);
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
  // A while after a row is redrawn, the grid gives the focus back to its cell, though that may have been opened since.
  document.addEventListener("focusin", ({ target }) => target.matches(".ag-cell") && target.querySelector("input")?.focus());
  addEventListener("popstate", () => emitEvent("returned", location.search));

  return {
    columnTypes, compare, keepOrder, prepare, update, focus,
    search: (id, words) => search(apiOf(id), words.toLowerCase().split(" ")),
    chosenRows: (id) => chosenNodes(apiOf(id)).map((node) => node.id),
    rowHeight: ({ data }) => Math.max(ROW, LINE * Math.ceil(data.why.length / LETTERS_ON_A_LINE[+isNarrow()]) + 10),
  };
})();
