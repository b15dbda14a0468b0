// Moves a unit disc to the ball's horizon, as the camera sees it. Lengths are in the ball's radii.
varying vec3 eye, onDisc;

void main() {
  mat3 turn = mat3(modelViewMatrix);
  eye = -modelViewMatrix[3].xyz * turn / dot(turn[0], turn[0]);
  float squared = max(dot(eye, eye), 1.0);
  vec3 towards = normalize(eye);
  vec3 right = normalize(cross(abs(towards.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0), towards));
  vec3 sideways = position.x * right + position.y * cross(towards, right);
  onDisc = eye / squared + sqrt(1.0 - 1.0 / squared) * sideways;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(onDisc, 1.0);
}
