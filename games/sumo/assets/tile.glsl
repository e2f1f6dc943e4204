// Turf on layered rock. uv.y is the tile's ring, and it reddens as in crumble.glsl it shakes.
void surface(inout Surface s) {
    vec3 p = s.local_position;
    int ring = int(s.uv.y + 0.5);
    vec3 turf = ring % 2 == 0 ? vec3(0.83, 0.68, 0.4) : vec3(0.3, 0.56, 0.17);
    turf *= 0.95 + 0.06 * sin(s.uv.x * 9.0);
    float wave = 0.07 * sin(p.x * 5.0 + p.z * 3.0);
    float layer = smoothstep(-0.2, 0.2, sin((p.y + wave) * 7.0));
    vec3 rock = mix(vec3(0.42, 0.22, 0.12), vec3(0.55, 0.32, 0.17), layer);
    float is_turf = smoothstep(-0.42, -0.38, p.y + wave);
    s.color = mix(rock, turf, is_turf);
    s.roughness = 0.85;

    float left = s.uv.x - s.custom.x;
    float alarm = is_turf * smoothstep(s.custom.y, 0.8 * s.custom.y, left);
    vec3 warning = mix(vec3(0.9, 0.07, 0.03), vec3(1.0, 0.4, 0.03), clamp(left / s.custom.y, 0.0, 1.0));
    s.color = mix(s.color, warning, alarm);
    s.emission = 0.15 * alarm * warning;

    float foam = smoothstep(-2.36, -2.42, s.position.y + 0.08 * sin(2.0 * s.time + p.x * 2.0 + p.z));
    s.color = mix(s.color, vec3(1.0), foam);
    s.emission += 0.3 * foam;
}
