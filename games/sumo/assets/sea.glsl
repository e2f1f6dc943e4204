// A lagoon, paler near the island, with a net of light that drifts over it.
void surface(inout Surface s) {
    vec2 p = s.position.xz;
    vec2 swell = sin(p * 0.7 + 1.5 * sin(p.yx * 0.45 + s.time * 0.5) + s.time * 0.7);
    vec2 chop = sin(p.yx * 1.3 + 1.2 * swell - s.time * 0.9);
    float shallow = 1.0 / (1.0 + dot(p, p) / 170.0);
    float glint = smoothstep(0.16, 0.0, abs(chop.x + chop.y + 0.6 * swell.x));
    s.color = mix(vec3(0.0, 0.12, 0.42), vec3(0.02, 0.55, 0.62), shallow * (1.0 + 0.05 * swell.y));
    s.color += vec3(0.1, 0.16, 0.14) * glint * shallow;
    s.emission = 0.15 * s.color;
    s.normal = vec3(0.04 * shallow * swell.x, 1.0, 0.04 * shallow * chop.y);
    s.roughness = 0.45;
}
