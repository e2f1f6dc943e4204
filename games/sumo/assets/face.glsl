// Lights a jelly from within, and paints its face. custom.y is 0 for calm, 1 for fierce, 2 for
// alarmed and 3 for happy.
float inside(float distance) {
    return 1.0 - smoothstep(-0.012, 0.012, distance);
}

void surface(inout Surface s) {
    float rim = 1.0 - max(dot(normalize(s.normal), s.to_eye), 0.0);
    vec3 way = normalize(s.local_position);
    s.emission += s.color * (0.16 + 0.6 * rim * rim + 0.3 * smoothstep(0.4, -0.6, way.y));
    s.color *= 0.8;

    int mood = int(s.custom.y + 0.5);
    vec2 p = vec2(abs(atan(way.x, -way.z)) * length(way.xz), asin(way.y) - 0.42);
    vec2 eye = p - vec2(0.33, 0.12);
    bool blinks = mood == 0 && fract(s.time * 0.3 + dot(s.color, vec3(3.0, 5.0, 7.0))) < 0.035;
    float open = length(eye * vec2(1.0, 0.88)) - (mood == 2 ? 0.3 : 0.25);
    if (mood == 1) open = max(open, eye.y - 0.55 * eye.x - 0.05);
    float white = inside(open);
    float ink = inside(max(length(eye + vec2(0.04, 0.01)) - (mood == 2 ? 0.07 : 0.15), open));
    ink *= 1.0 - inside(length(eye - vec2(0.0, 0.07)) - 0.045);
    if (mood == 3 || blinks) {
        white = 0.0;
        ink = inside(max(abs(length(eye + vec2(0.0, 0.08)) - 0.17) - 0.045, -0.05 - eye.y));
    }

    vec2 mouth = p + vec2(0.0, 0.2);
    float lips = max(abs(length(mouth - vec2(0.0, 0.07)) - 0.17) - 0.03, mouth.y + 0.01);
    if (mood == 1) lips = length(vec2(max(mouth.x - 0.12, 0.0), mouth.y + 0.05)) - 0.03;
    if (mood == 2) lips = length(mouth + vec2(0.0, 0.12)) - 0.14;
    if (mood == 3) lips = max(length(mouth) - 0.24, mouth.y);
    ink = max(ink, inside(lips));

    s.color = mix(mix(s.color, vec3(0.9), white), vec3(0.015, 0.008, 0.03), ink);
    s.emission = mix(s.emission, vec3(0.3), white) * (1.0 - ink);
}
