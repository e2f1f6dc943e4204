// Wobbles the picture, and turns it the colour of a lagoon.
void effect(inout Pixel p) {
    vec2 wobble = 0.006 * sin(p.uv.yx * 30.0 + p.time * 3.0);
    p.color = read_picture(p.uv + wobble) * vec3(0.55, 0.9, 1.0);
}
