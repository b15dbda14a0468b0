// Spreads a segment's corners across the line of sight, and a little past its ends to close the joints.
uniform float breadth; // as a part of the picture's height
attribute vec3 along;
attribute vec2 corner;
varying vec3 place;

void main() {
  place = position;
  vec3 seen = (modelViewMatrix * vec4(position, 1.0)).xyz;
  vec3 side = cross(mat3(modelViewMatrix) * along, seen);
  side /= max(length(side), 1e-20);
  vec3 onward = cross(normalize(seen), side);
  float reach = breadth * abs(seen.z) / projectionMatrix[1][1];
  gl_Position = projectionMatrix * vec4(seen + reach * (0.5 * corner.x * onward + corner.y * side), 1.0);
}
