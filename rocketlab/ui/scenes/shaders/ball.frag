// The colour of the ground where the line of sight meets the ball.
uniform vec3 colour;
uniform sampler2D picture;
uniform vec2 repeat; // of the picture, or zero if there is none
varying vec3 eye, onDisc;

void main() {
  gl_FragColor = vec4(colour, 1.0);
  if (repeat.x == 0.0) return;
  vec3 sight = normalize(onDisc - eye);
  vec3 nearest = eye - dot(eye, sight) * sight;
  vec3 ground = nearest - sqrt(max(1.0 - dot(nearest, nearest), 0.0)) * sight;
  vec2 place = vec2(atan(ground.z, -ground.x) / 6.2831853, 0.5 + atan(ground.y, length(ground.xz)) / 3.1415927);
  // A jump in longitude would choose the coarsest copy of the picture, and leave a seam. So use
  // whichever of two longitudes is smooth here (Tarini, Journal of Graphics Tools, 2012).
  if (fwidth(place.x) > fwidth(fract(place.x)) + 0.01) place.x = fract(place.x);
  gl_FragColor.rgb *= texture2D(picture, place * repeat).rgb;
}
