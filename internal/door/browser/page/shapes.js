// Lines and blocks are drawn as shapes. A font's glyphs do not quite fill a cell, so
// boxes would have gaps and pictures would have stripes.

// drawShape draws a cell's glyph in a box at the origin, or returns false if it is text.
export function drawShape(pen, cell, box) {
  if (cell.glyph in lines) drawLines(pen, cell, box);
  else if (cell.glyph in corners) drawCorner(pen, corners[cell.glyph], box);
  else if (cell.glyph in blocks) drawBlocks(pen, blocks[cell.glyph], box);
  else if (cell.glyph in shades) drawShade(pen, shades[cell.glyph], box);
  else return false;
  return true;
}

// Each line has arms from the middle of the cell: up, down, left or right.
const arms = ["lr", "ud", "dr", "dl", "ur", "ul", "udr", "udl", "dlr", "ulr", "udlr", "l", "u", "r", "d"];
const weights = { light: "─│┌┐└┘├┤┬┴┼╴╵╶╷", heavy: "━┃┏┓┗┛┣┫┳┻╋╸╹╺╻", double: "═║╔╗╚╝╠╣╦╩╬" };
const lines = {};
for (const [weight, glyphs] of Object.entries(weights)) {
  [...glyphs].forEach((glyph, i) => (lines[glyph] = { weight, arms: arms[i] }));
}

function drawLines(pen, cell, box) {
  const { weight, arms } = lines[cell.glyph];
  drawArms(pen, arms, box.line * { light: 1, heavy: 2, double: 3 }[weight], box);
  if (weight === "double") {
    pen.fillStyle = cell.bg;
    drawArms(pen, arms, box.line, box);
  }
}

function drawArms(pen, arms, thickness, { width, height }) {
  const x = Math.floor((width - thickness) / 2), y = Math.floor((height - thickness) / 2);
  if (arms.includes("u")) pen.fillRect(x, 0, thickness, y + thickness);
  if (arms.includes("d")) pen.fillRect(x, y, thickness, height - y);
  if (arms.includes("l")) pen.fillRect(0, y, x + thickness, thickness);
  if (arms.includes("r")) pen.fillRect(x, y, width - x, thickness);
}

// A round corner joins the left or right edge to the top or bottom one.
const corners = { "╭": [1, 1], "╮": [0, 1], "╰": [1, 0], "╯": [0, 0] };

function drawCorner(pen, [right, bottom], { width, height, line }) {
  const x = Math.floor((width - line) / 2) + line / 2, y = Math.floor((height - line) / 2) + line / 2;
  pen.lineWidth = line;
  pen.beginPath();
  pen.moveTo(x, bottom * height);
  pen.arcTo(x, y, right * width, y, Math.min(x, width - x));
  pen.lineTo(right * width, y);
  pen.stroke();
}

// A block is made of rectangles: left, top, right and bottom, in eighths of the cell.
const blocks = { "▀": [[0, 0, 8, 4]], "▐": [[4, 0, 8, 8]], "▔": [[0, 0, 8, 1]], "▕": [[7, 0, 8, 8]] };
[..."▁▂▃▄▅▆▇█"].forEach((glyph, i) => (blocks[glyph] = [[0, 7 - i, 8, 8]]));
[..."▏▎▍▌▋▊▉"].forEach((glyph, i) => (blocks[glyph] = [[0, 0, i + 1, 8]]));
const quarters = { a: [0, 0, 4, 4], b: [4, 0, 8, 4], c: [0, 4, 4, 8], d: [4, 4, 8, 8] };
["c", "d", "a", "acd", "ad", "abc", "abd", "b", "bc", "bcd"].forEach((parts, i) => {
  blocks["▖▗▘▙▚▛▜▝▞▟"[i]] = [...parts].map((part) => quarters[part]);
});

function drawBlocks(pen, rectangles, { width, height }) {
  for (const rectangle of rectangles) {
    const [left, top, right, bottom] = rectangle.map((eighths, i) => Math.round((eighths * (i % 2 ? height : width)) / 8));
    pen.fillRect(left, top, right - left, bottom - top);
  }
}

const shades = { "░": 0.25, "▒": 0.5, "▓": 0.75 };

function drawShade(pen, share, { width, height }) {
  pen.globalAlpha = share;
  pen.fillRect(0, 0, width, height);
}
