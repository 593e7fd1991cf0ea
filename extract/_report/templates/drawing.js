// Screens on a canvas.
const CANVAS_SIDE = 960;

function differing(one, other, ignored = []) {
  const isIgnored = (x, y) =>
    ignored.some(([left, top, w, h]) => left <= x && x < left + w && top <= y && y < top + h);
  return (x, y) => one[y]?.[x] !== undefined && one[y][x] !== other[y]?.[x] && !isIgnored(x, y);
}

// A dark line under a bright one shows on every colour.
function stroke(pen, width, bright) {
  for (const [style, extra] of [["#000", 4], [bright, 0]]) {
    Object.assign(pen, { strokeStyle: style, lineWidth: width + extra, lineCap: "round" });
    pen.stroke();
  }
}

function draw(canvas, pixels, { marked, click, faded } = {}) {
  const [width, height] = [pixels[0]?.length ?? 0, pixels.length];
  const size = Math.max(1, Math.floor(CANVAS_SIDE / Math.max(width, height, 1)));
  Object.assign(canvas, { width: width * size, height: height * size });
  const pen = canvas.getContext("2d");
  pen.beginPath();
  const edge = (x, y, toX, toY) => {
    pen.moveTo(x * size, y * size);
    pen.lineTo(toX * size, toY * size);
  };
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const isMarked = marked?.(x, y);
      pen.globalAlpha = faded && !isMarked ? 0.25 : 1;
      pen.fillStyle = faded && isMarked ? "#f0182c" : data.palette[parseInt(pixels[y][x], 16)];
      pen.fillRect(x * size, y * size, size, size);
      if (!isMarked) continue;
      if (!marked(x, y - 1)) edge(x, y, x + 1, y);
      if (!marked(x, y + 1)) edge(x, y + 1, x + 1, y + 1);
      if (!marked(x - 1, y)) edge(x, y, x, y + 1);
      if (!marked(x + 1, y)) edge(x + 1, y, x + 1, y + 1);
    }
  }
  pen.globalAlpha = 1;
  stroke(pen, 3, faded ? "#f0182c" : "#00ffd5");
  if (!click) return;
  pen.beginPath();
  pen.arc((click[0] + 0.5) * size, (click[1] + 0.5) * size, 48, 0, 2 * Math.PI);
  stroke(pen, 7, "#ff6a2b");
}
