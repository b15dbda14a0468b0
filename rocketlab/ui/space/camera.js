const [FINEST, COARSEST] = [0.5, 2e7]; // metres to a pixel

// Orthographic, so that a sphere is a circle and nothing is too near or too far to be seen.
// The kernel aims it, and the learner's turns, slides and zooms are laid on top of that.
class Camera {
  constructor() {
    this.home();
  }

  home() {
    Object.assign(this, { bearing: 0, lean: 0, zoom: 1, slide: [0, 0, 0] });
  }

  turn(across, up) {
    this.bearing += across;
    this.lean += up;
  }

  pan(across, up) {
    this.slide = blend(1, this.slide, 1 / this.scale, blend(across, this.right, up, this.up));
  }

  aim({ turn: [x, y, z], centre, half }, width, height) {
    const [cos, sin] = [Math.cos(this.bearing), Math.sin(this.bearing)];
    const spin = (axis, pole) => blend(1, blend(cos, axis, sin, cross(pole, axis)), (1 - cos) * dot(pole, axis), pole);
    const pole = Math.abs(x[2]) < 1e-9 && z[2] > 0.5 ? [0, 0, 1] : z; // north, if it is seen from the north
    const [right, up, back] = [x, y, z].map((axis) => spin(axis, pole));
    this.right = right;
    this.up = blend(Math.cos(this.lean), up, Math.sin(this.lean), back);
    this.back = blend(Math.cos(this.lean), back, -Math.sin(this.lean), up);
    const fitted = height / 2 / half[1];
    this.zoom = clamp(this.zoom, 1 / COARSEST / fitted, 1 / FINEST / fitted);
    Object.assign(this, { width, height, scale: fitted * this.zoom, centre: blend(1, centre, 1, this.slide) });
  }

  // A direction, as pixels right, down and towards the eye.
  along(vector) {
    return [dot(vector, this.right) * this.scale, -dot(vector, this.up) * this.scale, dot(vector, this.back) * this.scale];
  }

  project(point) {
    const [x, y, z] = this.along(blend(1, point, -1, this.centre));
    return [x + this.width / 2, y + this.height / 2, z];
  }

  sees([x, y], margin = 0) {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }
}
