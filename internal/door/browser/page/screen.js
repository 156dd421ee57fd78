// The screen paints the game's cells and pictures. Every cell is a whole number of the device's
// own pixels, so that edges are sharp and neighbours meet without a seam.

import { byTouch, colour } from "./dom.js";
import { drawShape } from "./shapes.js";

// The flags of a run; see cells.go.
const bold = 1, underline = 2, whole = 4, wide = 8;
// This glyph is in each cell where a picture shows; see game.PictureGlyph.
const seeThrough = "\u00a0";

// The widths of a cell, in CSS pixels, between which text is pleasant to read. They do not
// depend on the window, so the browser's zoom enlarges the game.
const smallestCell = 7, usualCell = 10;
// The door draws no more than this.
const mostColumns = 240, mostRows = 80;

export class Screen {
  #stage; #canvas; #text; #pen; #font;
  #columns = 0;
  #cells = [];
  #paper = "#000";
  #images = [];
  #strips = [];
  // Pictures need cells that are half of a square. Text may be taller, to fill a phone.
  #hasPictures = false;
  #room = null;
  #painting = false;

  constructor(stage, canvas, text) {
    this.#stage = stage;
    this.#canvas = canvas;
    this.#text = text;
    this.#pen = canvas.getContext("2d", { alpha: false });
    this.#font = getComputedStyle(canvas).fontFamily;
    canvas.addEventListener("contextrestored", () => this.repaint());
  }

  // measure returns the stage's size in cells: for games that need 80 columns, and for those
  // that can do with fewer and so be drawn larger.
  measure() {
    const room = this.#measureRoom(), usual = this.#grid(room, 80, 18), upright = this.#grid(room, 48, 24);
    const cramped = usual.width < smallestCell * devicePixelRatio && upright.width > usual.width;
    return { wide: usual.size, narrow: (cramped ? upright : usual).size };
  }

  // show takes a frame, which holds only what has changed.
  show({ cells, pictures, colours, game }) {
    if (colours) this.#paper = colour(colours.paper);
    if (game === null) this.#hasPictures = false;
    if (cells) this.#storeCells(cells);
    if (pictures) this.#storePictures(pictures);
    if (cells || pictures) this.repaint();
  }

  // cellAt returns the cell under a pointer, or null.
  cellAt({ clientX, clientY }) {
    const box = this.#canvas.getBoundingClientRect();
    const x = Math.floor(((clientX - box.left) / box.width) * this.#columns);
    const y = Math.floor(((clientY - box.top) / box.height) * this.#cells.length);
    return this.#cells[y]?.[x] ? { x, y } : null;
  }

  repaint() {
    if (this.#painting) return;
    this.#painting = true;
    requestAnimationFrame(() => {
      this.#painting = false;
      if (this.#columns > 0) this.#paintAll();
    });
  }

  // While the stage is hidden, its last size or the window's is the best guess.
  #measureRoom() {
    const { width, height } = this.#stage.getBoundingClientRect();
    if (width > 0) this.#room = { width, height };
    const room = this.#room ?? { width: innerWidth, height: innerHeight * 0.7 };
    return { width: Math.floor(room.width * devicePixelRatio), height: Math.floor(room.height * devicePixelRatio) };
  }

  // grid returns the largest cell that gives at least some columns and rows, and the size it gives.
  #grid(room, columns, rows) {
    const width = cellWidth(room, columns, rows);
    const tallest = this.#hasPictures || room.width > room.height ? 2 * width : 2.5 * width;
    const height = Math.max(2 * width, Math.min(tallest, room.height / 30));
    const fit = (count, least, most) => Math.min(Math.max(Math.floor(count), least), most);
    return { width, size: [fit(room.width / width, columns, mostColumns), fit(room.height / height, rows, mostRows)] };
  }

  #storeCells({ fresh, columns, rows, runs = [] }) {
    if (fresh) this.#cells = Array.from({ length: rows }, () => Array(columns).fill({ glyph: " ", bg: this.#paper }));
    this.#columns = columns;
    for (const [x, y, fg, bg, flags, text] of runs) {
      const glyphs = flags & whole ? [text] : [...text];
      glyphs.forEach((glyph, i) => (this.#cells[y][x + i] = { glyph, fg: colour(fg), bg: colour(bg), flags }));
      if (flags & wide) this.#cells[y][x + 1] = { glyph: "" };
    }
    this.#text.textContent = this.#cells.map((row) => row.map((cell) => cell.glyph).join("")).join("\n");
  }

  #storePictures({ keep, strips = [], images = [] }) {
    for (const { number, width, rgba } of images) {
      const pixels = new ImageData(Uint8ClampedArray.from(atob(rgba), (byte) => byte.charCodeAt(0)), width);
      this.#images[number] = { pixels };
    }
    this.#strips = this.#strips.slice(0, keep).concat(strips);
    this.#hasPictures ||= this.#strips.length > 0;
  }

  #paintAll() {
    const room = this.#measureRoom(), rows = this.#cells.length, canvas = this.#canvas;
    const width = Math.max(cellWidth(room, this.#columns, rows), byTouch.matches ? 1 : Math.floor(0.8 * smallestCell * devicePixelRatio));
    const height = this.#hasPictures ? 2 * width : Math.max(2 * width, 2 * Math.floor(Math.min(2.5 * width, room.height / rows) / 2));
    const grid = { width, height, line: Math.max(1, Math.round(width / 9)) };
    if (canvas.width !== this.#columns * width) canvas.width = this.#columns * width;
    if (canvas.height !== rows * height) canvas.height = rows * height;
    canvas.style.width = canvas.width / devicePixelRatio + "px";
    canvas.style.height = canvas.height / devicePixelRatio + "px";
    // Pictures lie over their own cells, and under all the others.
    const paintCells = (wanted) => this.#cells.forEach((row, y) => row.forEach((cell, x) => wanted(cell.glyph) && this.#paint(cell, x, y, grid)));
    paintCells((glyph) => glyph === seeThrough);
    this.#paintPictures(grid);
    paintCells((glyph) => glyph !== seeThrough && glyph !== "");
  }

  #paintPictures({ width, height }) {
    this.#pen.imageSmoothingEnabled = false;
    for (const [number, x, y, across, down, times] of this.#strips) {
      const image = this.#images[number];
      image.canvas ??= canvasOf(image.pixels, () => delete image.canvas);
      for (let i = 0; i < times; i++) this.#pen.drawImage(image.canvas, (x + i * across) * width, y * height, across * width, down * height);
    }
  }

  #paint(cell, x, y, { width, height, line }) {
    const pen = this.#pen, box = { width: cell.flags & wide ? 2 * width : width, height, line };
    pen.fillStyle = cell.bg;
    pen.fillRect(x * width, y * height, box.width, height);
    if (cell.glyph.trim() === "" && !(cell.flags & underline)) return;
    pen.save();
    pen.translate(x * width, y * height);
    pen.fillStyle = pen.strokeStyle = cell.fg;
    if (cell.flags & underline) pen.fillRect(0, height - 2 * line, box.width, line);
    if (!drawShape(pen, cell, box)) this.#write(cell, box);
    pen.restore();
  }

  #write({ glyph, flags }, { width, height }) {
    const pen = this.#pen;
    pen.font = `${flags & bold ? "bold " : ""}${Math.floor(height * 0.82)}px ${this.#font}`;
    pen.textAlign = "center";
    // Phones would turn ♥ or ▶ into an emoji of their own colour, unless asked for text.
    const text = !(flags & whole) && /\p{Extended_Pictographic}/u.test(glyph) ? glyph + "\ufe0e" : glyph;
    pen.fillText(text, width / 2, Math.round(height * 0.77), width);
  }
}

// cellWidth returns the widest cell, in the device's pixels, with which some columns and rows fit.
function cellWidth(room, columns, rows) {
  return Math.max(1, Math.floor(Math.min(room.width / columns, room.height / rows / 2, usualCell * devicePixelRatio)));
}

// canvasOf puts pixels on a canvas, and calls lost if the browser wipes that.
function canvasOf(pixels, lost) {
  const canvas = Object.assign(document.createElement("canvas"), { width: pixels.width, height: pixels.height });
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  canvas.addEventListener("contextlost", lost);
  return canvas;
}
