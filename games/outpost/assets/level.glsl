// Strata on the roughest materials, panels on the next, and brighter lamps.
float noise(vec2 cell) {
    return fract(sin(dot(cell, vec2(12.9, 78.2))) * 437.5);
}

void surface(inout Surface s) {
    vec3 facing = abs(s.normal);
    vec2 p = facing.y > 0.7 ? s.position.xz : facing.x > 0.7 ? s.position.zy : s.position.xy;
    p = p / (facing.y > 0.7 ? 2.0 : 1.3) + 0.25;
    vec2 blur = fwidth(p);
    s.emission *= 2.5;
    if (s.roughness > 0.9) {
        float height = s.position.y + 0.6 * sin(0.15 * (s.position.x + s.position.z));
        s.color *= 0.8 + 0.3 * noise(vec2(floor(height / 1.7), 1.0));
    } else if (s.roughness > 0.6) {
        vec2 to_edge = 0.5 - abs(fract(p) - 0.5);
        vec2 seam = (1.0 - smoothstep(vec2(0.008), 0.012 + blur, to_edge)) / (1.0 + 20.0 * blur);
        float rivet = 1.0 - smoothstep(0.012, 0.016 + blur.x, distance(to_edge, vec2(0.07)));
        s.color *= 0.88 + 0.18 * noise(floor(p));
        s.color *= 1.0 - 0.6 * max(max(seam.x, seam.y), rivet / (1.0 + 60.0 * blur.x));
        vec2 drift = sin(s.position.xz * 0.35 + 1.7 * sin(s.position.zx * 0.5));
        float sand = smoothstep(0.3, 1.8, drift.x + drift.y) * step(s.position.y, 0.01);
        s.color = mix(s.color, vec3(0.62, 0.38, 0.18), 0.75 * sand);
    }
}
