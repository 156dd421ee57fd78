// The screen paints the world's cells. Every cell is a whole number of the device's own
// pixels, so that edges are sharp and neighbours meet without a seam.

import { drawShape } from "./shapes.js";

// The flags of a run; see frame.go.
const bold = 1, underline = 2, whole = 4, wide = 8;

// The widths of a cell, in CSS pixels, between which text is pleasant to read.
const smallestCell = 7, largestCell = 12;
// The door draws no more than this.
const mostColumns = 240, mostRows = 80;

export class Screen {
  #stage; #canvas; #text; #pen; #font;
  #grids;
  #grid;
  #frame = null;
  #cells = [];

  constructor(stage, canvas, text) {
    this.#stage = stage;
    this.#canvas = canvas;
    this.#text = text;
    this.#pen = canvas.getContext("2d", { alpha: false });
    this.#font = getComputedStyle(canvas).fontFamily;
  }

  // measure fits the stage, and returns its size in cells: for screens that need 80
  // columns, and for those that can do with fewer and so be drawn larger.
  measure() {
    const { width, height } = this.#stage.getBoundingClientRect();
    const room = { width: Math.floor(width * devicePixelRatio), height: Math.floor(height * devicePixelRatio) };
    const usual = fit(room, 80, 24), upright = fit(room, 48, 30);
    const cramped = usual.width < smallestCell * devicePixelRatio && upright.width > usual.width;
    this.#grids = { wide: usual, narrow: cramped ? upright : usual };
    if (this.#frame) this.#repaint();
    return { wide: this.#grids.wide.size, narrow: this.#grids.narrow.size };
  }

  clear() {
    this.#frame = null;
    this.#canvas.hidden = true;
    this.#text.textContent = "";
  }

  // show takes a frame, which holds the cells that differ from the one before.
  show(frame) {
    const before = this.#frame;
    this.#frame = frame;
    if (frame.fresh) this.#cells = Array.from({ length: frame.rows }, () => []);
    const changed = frame.runs.flatMap((run) => this.#store(run));
    if (frame.fresh) {
      this.#repaint();
    } else {
      if (before.cursor) changed.push(before.cursor);
      for (const [x, y] of changed) this.#paint(x, y);
      this.#paintCursor();
    }
    this.#text.textContent = this.#cells.map((row) => row.map((cell) => cell.glyph).join("")).join("\n");
  }

  // cellAt returns the cell under a pointer, or null.
  cellAt({ clientX, clientY }) {
    if (!this.#frame) return null;
    const box = this.#canvas.getBoundingClientRect();
    const x = Math.floor(((clientX - box.left) / box.width) * this.#frame.columns);
    const y = Math.floor(((clientY - box.top) / box.height) * this.#frame.rows);
    return this.#cells[y]?.[x] ? { x, y } : null;
  }

  #store([x, y, fg, bg, flags, text]) {
    const glyphs = flags & whole ? [text] : [...text];
    if (flags & wide) this.#cells[y][x + 1] = { glyph: "" };
    return glyphs.map((glyph, i) => {
      this.#cells[y][x + i] = { glyph, fg: colour(fg), bg: colour(bg), flags };
      return [x + i, y];
    });
  }

  #repaint() {
    const { columns, rows } = this.#frame;
    this.#grid = this.#frame.wide ? this.#grids.wide : this.#grids.narrow;
    this.#canvas.hidden = false;
    this.#canvas.width = columns * this.#grid.width;
    this.#canvas.height = rows * this.#grid.height;
    this.#canvas.style.width = this.#canvas.width / devicePixelRatio + "px";
    this.#canvas.style.height = this.#canvas.height / devicePixelRatio + "px";
    this.#cells.forEach((row, y) => row.forEach((_, x) => this.#paint(x, y)));
    this.#paintCursor();
  }

  #paint(x, y) {
    const cell = this.#cells[y]?.[x];
    if (cell?.glyph === "") return this.#paint(x - 1, y);
    if (!cell) return;
    const pen = this.#pen, { width, height, line } = this.#grid;
    const box = { width: cell.flags & wide ? 2 * width : width, height, line };
    pen.save();
    pen.translate(x * width, y * height);
    pen.fillStyle = cell.bg;
    pen.fillRect(0, 0, box.width, height);
    pen.fillStyle = pen.strokeStyle = cell.fg;
    if (cell.flags & underline) pen.fillRect(0, height - 2 * line, box.width, line);
    if (cell.glyph !== " " && !drawShape(pen, cell, box)) this.#write(cell, box);
    pen.restore();
  }

  #write({ glyph, flags }, { width, height }) {
    const pen = this.#pen;
    // A glyph that spilt over would leave debris in a neighbour that is not repainted.
    pen.beginPath();
    pen.rect(0, 0, width, height);
    pen.clip();
    pen.font = `${flags & bold ? "bold " : ""}${Math.floor(height * 0.82)}px ${this.#font}`;
    pen.textAlign = "center";
    // Phones would turn ♥ or ▶ into an emoji of their own colour, unless asked for text.
    const text = !(flags & whole) && /\p{Extended_Pictographic}/u.test(glyph) ? glyph + "\ufe0e" : glyph;
    pen.fillText(text, width / 2, Math.round(height * 0.77), width);
  }

  #paintCursor() {
    if (!this.#frame.cursor || !this.#frame.typing) return;
    const [x, y] = this.#frame.cursor, { width, height, line } = this.#grid;
    this.#pen.fillStyle = this.#frame.ink;
    this.#pen.fillRect(x * width, y * height, 2 * line, height);
  }
}

// fit returns the largest cell that gives some columns and rows, and the size it gives.
function fit(room, columns, rows) {
  const largest = Math.max(largestCell * devicePixelRatio, room.width / 140);
  const width = Math.max(1, Math.floor(Math.min(room.width / columns, room.height / rows / 2, largest)));
  // Two cells make a square, unless they are so thin that taller letters matter more.
  const tall = Math.min(2.5 * width, 2 * smallestCell * devicePixelRatio, room.height / rows);
  const height = Math.max(2 * width, 2 * Math.floor(tall / 2));
  const size = [Math.min(Math.floor(room.width / width), mostColumns), Math.min(Math.floor(room.height / height), mostRows)];
  return { width, height, line: Math.max(1, Math.round(width / 9)), size };
}

const colour = (rgb) => "#" + rgb.toString(16).padStart(6, "0");
