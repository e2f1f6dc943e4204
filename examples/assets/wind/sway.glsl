// Bends a blade in gusts, by the strength in custom.x, and makes its tip paler.
void vertex(inout Vertex v) {
    float height = v.local_position.y;
    float gust = 0.6 + 0.4 * sin(2.5 * v.time - 1.1 * v.origin.x + 0.7 * v.origin.z);
    float bend = 0.6 * v.custom.x * gust * height;
    v.position += vec3(bend, -0.4 * bend * bend, 0.0) * height;
    v.color = mix(vec3(0.1, 0.4, 0.08), vec3(0.65, 0.85, 0.2), height / 1.5);
}
