// The attitude indicator: the sky and the ground, as they look along the nose.
const RADIANS = Math.PI / 180;
const unit = (a) => a.map((part) => part / (Math.hypot(...a) || 1));
const towards = (pitch, heading) => [
  Math.cos(pitch * RADIANS) * Math.sin(heading * RADIANS),
  Math.cos(pitch * RADIANS) * Math.cos(heading * RADIANS),
  Math.sin(pitch * RADIANS),
];
const span = (from, to, step) => Array.from({ length: (to - from) / step + 1 }, (_, n) => from + n * step);
const BALL_GRID = [
  ...span(-75, 75, 15).map((pitch) => span(0, 360, 10).map((heading) => towards(pitch, heading))),
  ...span(0, 315, 45).map((heading) => span(-90, 90, 10).map((pitch) => towards(pitch, heading))),
];

function drawBall(canvas, size, { nose, prograde, aim, course }) {
  const pen = canvas.getContext("2d");
  const radius = size / 2 - 3;
  const scale = canvas.width / size;
  pen.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.width / 2);
  // Roll is not modelled, so the wings are drawn square to the course.
  const top = unit(cross([Math.cos(course), -Math.sin(course), 0], nose));
  const right = cross(nose, top);
  const place = (way) => [radius * dot(way, right), -radius * dot(way, top)];
  const paint = (style, width, path) => {
    Object.assign(pen, { strokeStyle: style, fillStyle: style, lineWidth: width });
    if (width) pen.stroke(path);
    else pen.fill(path);
  };
  const disc = new Path2D();
  disc.arc(0, 0, radius, 0, 2 * Math.PI);
  paint("#9a5b26", 0, disc);
  const sky = new Path2D();
  const lean = Math.atan2(right[2], top[2]);
  sky.ellipse(0, 0, radius, radius, lean, Math.PI, 0);
  sky.ellipse(0, 0, radius, radius * Math.abs(nose[2]), lean, 0, Math.PI, nose[2] < 0);
  paint("#2b7fc9", 0, sky);
  paint("#fff", 1.5, sky);

  const grid = new Path2D();
  for (const line of BALL_GRID)
    line.forEach((way, n) => {
      const isSeen = n && dot(way, nose) > 0 && dot(line[n - 1], nose) > 0;
      grid[isSeen ? "lineTo" : "moveTo"](...place(way));
    });
  paint("#ffffff55", 0.7, grid);
  Object.assign(pen, { fillStyle: "#fff", font: "600 10px sans-serif", textAlign: "center", textBaseline: "middle" });
  ["N", "E", "S", "W"].forEach((point, n) => {
    for (const pitch of [-60, -30, 0, 30, 60]) {
      const way = towards(pitch || 5, 90 * n);
      if (dot(way, nose) > 0.35) pen.fillText(pitch ? Math.abs(pitch) : point, ...place(way));
    }
  });
  const shade = pen.createRadialGradient(-10, -14, radius / 3, 0, 0, radius);
  shade.addColorStop(0, "#0000");
  shade.addColorStop(1, "#0007");
  paint(shade, 0, disc);

  const mark = (way, colour, shape) => {
    if (!way || dot(way, nose) <= 0) return;
    const path = new Path2D();
    path.addPath(new Path2D(shape), new DOMMatrix().translate(...place(way)));
    paint("#000", 3.5, path);
    paint(colour, 1.8, path);
  };
  const ring = "M6 0A6 6 0 0 0 -6 0A6 6 0 0 0 6 0";
  mark(prograde, "#c8ff4d", `${ring}h5M-6 0h-5M0 -6v-5`);
  mark(prograde?.map((part) => -part), "#c8ff4d", `${ring}M-4 -4l8 8M4 -4l-8 8`);
  mark(aim, "#ff8bf0", "M0 -5l5 5l-5 5l-5 -5z");
  mark(nose, "#ffb347", "M-32 0h18l7 8M32 0h-18l-7 8M-1 0h2");
  paint("#46525f", 5, disc);
}

