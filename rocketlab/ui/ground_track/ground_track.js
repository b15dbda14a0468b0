const degrees = (value, positive, negative, digits = 0) =>
  `${Math.abs(value).toFixed(digits)}°${value > 0 ? positive : value < 0 ? negative : ""}`;

function render({ model, el }) {
  const canvas = el.appendChild(document.createElement("canvas"));
  const backdrop = document.createElement("canvas"); // the land is slow to draw, and seldom moves
  const colours = model.get("colours");
  let width, height, density, scale, left, top;

  const pen = (target) => {
    const context = target.getContext("2d");
    context.setTransform(density, 0, 0, density, 0, 0);
    return Object.assign(context, { font: "12px sans-serif", lineJoin: "round" });
  };
  const [x, y] = [(longitude) => (longitude - left) * scale, (latitude) => (top - latitude) * scale];
  const projected = (path, shifts = [0]) => {
    const [whole, piece] = [new Path2D(), new Path2D(path)];
    for (const shift of shifts) whole.addPath(piece, new DOMMatrix([scale, 0, 0, -scale, x(shift), y(0)]));
    return whole;
  };

  let gridLabels = []; // written over the tracks, which would hide them
  const drawBackdrop = () => {
    const [across, down, enlarged] = model.get("size");
    [width, height, density] = [across / enlarged, down / enlarged, devicePixelRatio * enlarged];
    for (const target of [canvas, backdrop])
      Object.assign(target, { width: width * density, height: height * density });
    Object.assign(canvas.style, { display: "block", borderRadius: "6px", width: `${across}px`, height: `${down}px` });
    const [west, east, south, north] = model.get("extent");
    scale = Math.min(width / (east - west), height / (north - south));
    [left, top] = [(west + east - width / scale) / 2, (south + north + height / scale) / 2];
    const context = pen(backdrop);
    context.fillStyle = "#04070f";
    context.fillRect(0, 0, width, height);
    const isWhole = east - west === 360;
    context.rect(isWhole ? x(-180) : 0, y(90), isWhole ? 360 * scale : width, 180 * scale);
    context.clip();
    context.fillStyle = model.get("land") ? colours.sea : colours.bare;
    context.fillRect(0, 0, width, height);
    const land = projected(model.get("land"), [-360, 0, 360]);
    Object.assign(context, { fillStyle: colours.land, strokeStyle: colours.coast, lineWidth: 0.6 });
    context.fill(land);
    context.stroke(land);
    const spacing = [5, 10, 30, 60].find((step) => step * scale > 48) ?? 90;
    Object.assign(context, { strokeStyle: "#ffffff26", lineWidth: 1 });
    gridLabels = [];
    const foot = Math.min(height, y(-90)) - 4;
    for (let line = -360; line <= 360; line += spacing) {
      context.stroke(projected(`M${line} -90V90M-360 ${line}H360`));
      if (!isWhole || (line >= -180 && line < 180))
        gridLabels.push([degrees(((line + 540) % 360) - 180, "E", "W"), x(line) + 2, foot]);
      if (Math.abs(line) < 90 && y(line) > 34 && y(line) < foot - 14)
        gridLabels.push([degrees(line, "N", "S"), Math.max(0, isWhole ? x(-180) : 0) + 3, y(line) - 2]);
    }
  };

  const drawTracks = () => {
    const context = pen(canvas);
    context.drawImage(backdrop, 0, 0, width, height);
    const lines = model.get("tracks").map(([label, colour, path]) => [`━ ${label}`, colour, path, []]);
    if (model.get("ahead")) lines.push(["╌ ahead, coasting", colours.ahead, model.get("ahead"), [5, 4]]);
    for (const [, strokeStyle, path, dashes] of lines) {
      Object.assign(context, { strokeStyle, lineWidth: dashes.length ? 2 : 3 }).setLineDash(dashes);
      context.stroke(projected(path));
    }
    Object.assign(context, { fillStyle: "#fff", strokeStyle: "#000", lineWidth: 3 }).setLineDash([]);
    for (const label of gridLabels) (context.strokeText(...label), context.fillText(...label));
    const [longitude = 0, latitude = 0] = model.get("place");
    context.lineWidth = 1.5;
    context.beginPath();
    context.arc(x(longitude), y(latitude), 7, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
    Object.assign(context, { fillStyle: "#04070fb0", font: "13px sans-serif" }).fillRect(0, 0, width, 20);
    const where = `● ${degrees(latitude, "N", "S", 1)} ${degrees(longitude, "E", "W", 1)}`;
    let along = 8;
    for (const [words, colour] of [[model.get("title"), "#fff"], ...lines, [where, "#fff"]]) {
      context.fillStyle = colour;
      context.fillText(words, along, 14);
      along += context.measureText(words).width + 12;
    }
  };

  let [isStale, request] = [true, 0];
  const draw = () => {
    request ||= requestAnimationFrame(() => {
      if (isStale) drawBackdrop();
      [isStale, request] = [false, 0];
      drawTracks();
    });
  };
  model.on("change:size change:extent change:land", () => ((isStale = true), draw()));
  model.on("change:tracks change:ahead change:place", draw);
  draw();
}

export default { render };
