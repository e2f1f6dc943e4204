// Asphalt, kerbs and lines. The UVs are metres right of the middle, and onwards from the start.
float band(float value, float half_width, float blur) {
    return 1.0 - smoothstep(half_width - blur, half_width + blur, abs(value));
}

float dashes(float value, float period, float blur) {
    return band(mod(value, period) - period / 2.0, period / 4.0, blur);
}

void surface(inout Surface s) {
    // Edges soften with depth, and sooner along the road, which is seen at a glance.
    float depth = 1.0 / gl_FragCoord.w;
    vec2 blur = vec2(0.0015 * depth, 0.0004 * depth * depth);
    vec3 paint = vec3(0.88, 0.86, 0.8);
    s.color = vec3(0.115, 0.12, 0.16) * (1.0 + 0.08 * cos(s.uv.x * 1.8));
    s.color = mix(s.color, paint, band(s.uv.x, 0.11, blur.x) * dashes(s.uv.y, 7.0, blur.y));
    vec3 kerb = mix(paint, vec3(0.8, 0.07, 0.05), dashes(s.uv.y, 4.0, blur.y));
    s.color = mix(s.color, kerb, band(s.custom.x - abs(s.uv.x), 0.8, blur.x));
    float check = abs(dashes(s.uv.x + 0.4, 1.6, blur.x) - dashes(s.uv.y + 0.4, 1.6, blur.y));
    if (s.uv.y < 2.4) s.color = mix(vec3(0.02), paint, check);
}
