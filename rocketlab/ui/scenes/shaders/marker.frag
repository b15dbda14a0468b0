// Without its rim it would be lost over cloud and ice.
varying vec2 place;

void main() {
  gl_FragColor = vec4(vec3(1.0 - smoothstep(0.66, 0.82, length(place))), 1.0);
}
