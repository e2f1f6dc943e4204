// Meadow in two greens, with sand at the lake and rock on the peaks.
void surface(inout Surface s) {
    vec3 p = s.position;
    float patches = sin(p.x * 0.21 + 2.0 * sin(p.z * 0.13)) * sin(p.z * 0.19 + sin(p.x * 0.17));
    s.color = mix(vec3(0.15, 0.39, 0.07), vec3(0.22, 0.47, 0.09), smoothstep(-0.1, 0.1, patches));
    s.color = mix(vec3(0.75, 0.62, 0.34), s.color, smoothstep(-1.5, -1.2, p.y));
    s.color = mix(s.color, vec3(0.33, 0.33, 0.4), smoothstep(21.0, 22.0, p.y + 2.0 * patches));
    s.color = mix(s.color, vec3(0.9), smoothstep(31.0, 31.6, p.y + 2.0 * patches));
}
