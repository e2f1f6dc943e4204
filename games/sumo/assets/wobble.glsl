// Slumps a sphere into a pudding, whose top leans by custom.x and custom.z.
void vertex(inout Vertex v) {
    float height = normalize(v.local_position).y;
    vec3 spoke = v.position - v.origin;
    spoke.xz *= 1.03 - 0.16 * height;
    spoke.y *= height < 0.0 ? 0.62 : 1.15;
    float sway = 0.5 + 0.5 * height;
    spoke.xz += v.custom.xz * sway * sway;
    v.position = v.origin + spoke;
}
