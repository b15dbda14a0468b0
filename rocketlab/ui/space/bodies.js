const GROUNDS = { Mun: [168, 166, 164], Minmus: [166, 208, 190], Moon: [186, 183, 176], Mars: [181, 98, 60] };
const [BARE_ROCK, OCEAN] = [[154, 154, 154], [70, 120, 170]];
const SUN = [-0.55, 0.6, 0.58]; // right, up and towards the eye: no side of a body is ever dark

// Earth's picture at every size from whole to tiny, decoded once for the page.
function earthLevels(bytes) {
  window.rocketlabEarth ??= createImageBitmap(new Blob([bytes])).then((source) => {
    const levels = [];
    for (let width = source.width; width >= 64; width /= 2) {
      const context = new OffscreenCanvas(width, width / 2).getContext("2d", { willReadFrequently: true });
      context.drawImage(source, 0, 0, width, width / 2);
      levels.push(context.getImageData(0, 0, width, width / 2));
      source = context.canvas;
    }
    return levels;
  });
  return window.rocketlabEarth;
}

function earthPainter(levels, radius) {
  const { data, width, height } = levels.findLast((level) => level.width >= 5 * radius) ?? levels[0];
  return (pixels, at, x, y, z, light) => {
    const u = (Math.atan2(y, x) / (2 * Math.PI) + 1.5) * width - 0.5;
    const v = clamp((Math.acos(clamp(z, -1, 1)) / Math.PI) * height - 0.5, 0, height - 1.001);
    const across = u - (u | 0), down = v - (v | 0), row = (v | 0) * width;
    const a = 4 * (row + ((u | 0) % width)), b = 4 * (row + (((u | 0) + 1) % width));
    for (let c = 0; c < 3; c++) {
      const upper = data[a + c] + across * (data[b + c] - data[a + c]);
      const lower = data[a + c + 4 * width] + across * (data[b + c + 4 * width] - data[a + c + 4 * width]);
      pixels[at + c] = (upper + down * (lower - upper)) * (0.72 + 0.22 * light);
    }
  };
}

function scramble(i, j, k, seed) {
  let bits = Math.imul(i, 73856093) ^ Math.imul(j, 19349663) ^ Math.imul(k, 83492791) ^ seed;
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return bits ^ (bits >>> 15);
}

// Space is cut into cubes, each hiding one ball; where a ball cuts the ground there is a crater.
// Finer cubes are added until their craters are smaller than a pixel, so a closer look finds more.
function craterPainter(name, radius, [sunX, sunY, sunZ]) {
  const ground = GROUNDS[name] ?? BARE_ROCK;
  const seed = [...name].reduce((sum, letter) => Math.imul(sum, 31) + letter.charCodeAt(0), 7);
  const sizes = [];
  for (let cubes = 2.1; radius / cubes > 5; cubes *= 1.9) sizes.push(cubes);
  sizes.splice(0, sizes.length - 7); // the rest are wider than the view
  return (pixels, at, x, y, z, light) => {
    const sea = Math.sin(2.3 * x + 1.7 * Math.sin(3.1 * y + seed)) + Math.sin(2.9 * z + 2.2 * y + 1.3 * Math.sin(4.3 * x));
    let shade = (0.52 + 0.5 * light) * (1 - 0.2 * clamp(2.5 * (sea - 0.55), 0, 1));
    for (let n = 0; n < sizes.length; n++) {
      const cubes = sizes[n], shift = 0.37 * cubes;
      const u = x * cubes + shift, v = y * cubes + shift, w = z * cubes + shift;
      const i = Math.floor(u), j = Math.floor(v), k = Math.floor(w);
      const bits = scramble(i, j, k, seed + (cubes | 0));
      const size = 0.14 + (bits & 255) / 1100, play = (1 - 2.5 * size) / 255, edge = 1.25 * size;
      const dx = u - i - edge - ((bits >>> 8) & 255) * play;
      const dy = v - j - edge - ((bits >>> 16) & 255) * play;
      const dz = w - k - edge - (bits >>> 24) * play;
      const squared = dx * dx + dy * dy + dz * dz;
      if (squared >= edge * edge) continue;
      const out = Math.sqrt(squared) / size, depth = dx * x + dy * y + dz * z;
      const sunward = ((dx - depth * x) * sunX + (dy - depth * y) * sunY + (dz - depth * z) * sunZ) / size;
      const inside = clamp(((1 - out) * size * radius) / cubes + 0.5, 0, 1); // one pixel of blur at the rim
      const bowl = -0.07 - 0.5 * sunward * out * out, rim = (1.25 - out) * (0.3 + 1.1 * sunward);
      shade *= 1 + clamp(radius / cubes / 5 - 1, 0, 1) * (inside * bowl + (1 - inside) * rim);
    }
    for (let c = 0; c < 3; c++) pixels[at + c] = ground[c] * shade;
  };
}

// The part of a body that is in view, one ray to a pixel. It is kept until something moves.
class Surface {
  constructor() {
    this.canvas = new OffscreenCanvas(1, 1);
  }

  paint(ball, camera, [x, y], radius, density, earth) {
    const [cos, sin] = [Math.cos(ball.spin), Math.sin(ball.spin)];
    const axes = [camera.right, camera.up, camera.back].map(([a, b, c]) => [cos * a + sin * b, cos * b - sin * a, c]);
    [x, y, radius] = [x * density, y * density, radius * density];
    const [left, top] = [x, y].map((middle) => Math.max(Math.floor(middle - radius - 1), 0));
    const width = Math.min(Math.ceil(x + radius + 1), Math.ceil(camera.width * density)) - left;
    const height = Math.min(Math.ceil(y + radius + 1), Math.ceil(camera.height * density)) - top;
    if (width < 1 || height < 1) return null;
    const state = [x, y, radius, width, height, earth ? 1 : 0, ...axes.flat().map((part) => part * radius)];
    if (this.state?.every((old, n) => Math.abs(old - state[n]) < 0.2)) return this.box;
    const [[rx, ry, rz], [ux, uy, uz], [bx, by, bz]] = axes;
    const sun = blend(1, blend(SUN[0], axes[0], SUN[1], axes[1]), SUN[2], axes[2]);
    const plain = (pixels, at) => pixels.set(OCEAN, at);
    const colour = ball.name !== "Earth" ? craterPainter(ball.name, radius, sun) : earth ? earthPainter(earth, radius) : plain;
    const image = new ImageData(width, height), pixels = image.data;
    for (let row = 0; row < height; row++) {
      const b = (y - top - row - 0.5) / radius;
      for (let column = 0; column < width; column++) {
        const a = (left + column + 0.5 - x) / radius, squared = a * a + b * b;
        const cover = (1 - Math.sqrt(squared)) * radius + 0.5;
        if (cover <= 0) continue;
        const c = Math.sqrt(Math.max(1 - squared, 0)), at = 4 * (row * width + column);
        const light = Math.max(a * SUN[0] + b * SUN[1] + c * SUN[2], -0.1);
        colour(pixels, at, a * rx + b * ux + c * bx, a * ry + b * uy + c * by, a * rz + b * uz + c * bz, light);
        pixels[at + 3] = 255 * cover;
      }
    }
    Object.assign(this.canvas, { width, height }).getContext("2d").putImageData(image, 0, 0);
    this.state = state;
    return (this.box = [left, top, width, height].map((length) => length / density));
  }
}

// Only the arc that can be in view, in short chords: a browser's own circles wobble when they are vast.
function traceCircle(context, camera, [x, y], radius) {
  const [dx, dy] = [camera.width / 2 - x, camera.height / 2 - y];
  const [apart, reach] = [Math.hypot(dx, dy), Math.hypot(camera.width, camera.height)];
  context.beginPath();
  if (radius < 2 * reach) return context.arc(x, y, radius, 0, 2 * Math.PI);
  if (apart > radius + reach) return;
  if (apart < radius - reach) return context.rect(-9, -9, camera.width + 18, camera.height + 18);
  const point = (part, out) => {
    const angle = Math.atan2(dy, dx) + (part * reach) / radius;
    context.lineTo(x + out * Math.cos(angle), y + out * Math.sin(angle));
  };
  point(-1.5, radius - 2 * reach);
  for (let n = -48; n <= 48; n++) point(n / 32, radius);
  point(1.5, radius - 2 * reach);
}

function drawBall(context, camera, ball, surface, density, earth) {
  const centre = camera.project(ball.at), radius = Math.max(ball.radius * camera.scale, 2.5);
  const outline = (size, dash, stroke, fill) => {
    traceCircle(context, camera, centre, size);
    context.setLineDash(dash);
    Object.assign(context, { strokeStyle: stroke, fillStyle: fill, lineWidth: 1 });
    context.fill();
    context.stroke();
  };
  if (ball.sphere) outline(ball.sphere * camera.scale, [4, 4], ball.ghost ? "#e2b6ff90" : "#8fa3c0a0", ball.ghost ? "#0000" : "#8fa3c014");
  if (ball.air) outline(radius + ball.air * camera.scale, [], "#0000", "#4d9fff48");
  if (ball.ghost) return outline(radius, [], "#e2b6ff", "#e2b6ff38");
  const box = surface.paint(ball, camera, centre, radius, density, earth);
  if (box) context.drawImage(surface.canvas, ...box);
}
