// Shakes a tile for custom.y seconds, and drops it when the island's age, custom.x, reaches uv.x.
void vertex(inout Vertex v) {
    float left = v.uv.x - v.custom.x;
    float alarm = clamp(1.0 - left / v.custom.y, 0.0, 1.0);
    float fallen = clamp(-left, 0.0, 1.0);
    v.position.xz += 0.06 * alarm * sin(vec2(47.0, 59.0) * v.custom.x + 40.0 * v.uv.x);
    v.position.y -= 0.06 * alarm + 2.0 * fallen + 9.0 * fallen * fallen;
}
