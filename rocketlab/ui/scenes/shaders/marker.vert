// A disc that faces the camera, a little in front of the path that it lies on.
const float SIZE = 0.008; // of its distance
varying vec2 place;

void main() {
  place = position.xy;
  vec3 centre = (1.0 - SIZE) * modelViewMatrix[3].xyz;
  gl_Position = projectionMatrix * vec4(centre - SIZE * centre.z * position, 1.0);
}
