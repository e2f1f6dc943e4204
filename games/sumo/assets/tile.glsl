// Turf or sand, by custom.y, on layered rock. It reddens as custom.x rises, and custom.z varies it.
void surface(inout Surface s) {
    vec3 p = s.local_position;
    vec3 turf = mix(vec3(0.83, 0.68, 0.4), vec3(0.3, 0.56, 0.17), s.custom.y);
    turf *= 0.95 + 0.06 * sin(s.custom.z * 9.0);
    vec3 warning = mix(vec3(1.0, 0.4, 0.03), vec3(0.9, 0.07, 0.03), s.custom.x);
    turf = mix(turf, warning, smoothstep(0.0, 0.2, s.custom.x));
    float depth = p.y + 0.07 * sin(s.position.x * 5.0 + s.position.z * 3.0);
    vec3 rock = mix(vec3(0.42, 0.22, 0.12), vec3(0.55, 0.32, 0.17), smoothstep(-0.2, 0.2, sin(depth * 7.0)));
    float foam = smoothstep(-2.36, -2.42, s.position.y + 0.08 * sin(2.0 * s.time + s.position.x * 2.0));
    s.color = mix(mix(rock, turf, smoothstep(-0.42, -0.38, depth)), vec3(1.0), foam);
    s.emission = vec3(0.3 * foam);
    s.roughness = 0.85;
}
