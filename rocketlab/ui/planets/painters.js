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
function craterPainter(name, ground, radius, [sunX, sunY, sunZ]) {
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

// A function that colours one pixel, given where it is on the unit globe and how well it is lit.
function painterFor({ name, colour }, radius, sun, earth) {
  const ground = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  if (name !== "Earth") return craterPainter(name, ground, radius, sun);
  return earth ? earthPainter(earth, radius) : (pixels, at) => pixels.set(ground, at);
}

