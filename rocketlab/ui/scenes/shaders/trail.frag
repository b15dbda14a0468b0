uniform vec3 colour;
uniform float hollow;
varying vec3 place;

void main() {
  if (length(place) < hollow) discard;
  gl_FragColor = vec4(colour, 1.0);
}
